"""spaCy's pipelines that the commands run on when they are given none."""

DEFAULT_LANGUAGE = "en"

# The first one that is installed is taken.
PIPELINES = {
    "en": ("en_core_web_sm", "en_core_web_md", "en_core_web_lg", "en_core_web_trf"),
    "pt": ("pt_core_news_md", "pt_core_news_lg", "pt_core_news_sm"),
}
