title: spacy_anaphora
description: >
  Converts corpora, then trains, evaluates and packages coreference pipelines.
  docs/training.md explains the workflows. Change a variable with, say, `--vars.corpora FOLDER`.

vars:
  # A folder that holds the unpacked corpora, used instead of the assets. "none" for the assets.
  corpora: "none"
  # true also trains on the five GUM genres whose texts are for non-commercial use only.
  non_commercial: false
  version: "0.1.0"
  en:
    base: en_core_web_sm
    parsers: "en_core_web_sm,en_core_web_md"
    vectors: en_core_web_lg
    steps: 2400
    fit_steps: 1000
  pt:
    base: pt_core_news_md
    parsers: "pt_core_news_md"
    vectors: pt_core_news_md
    steps: 1200
    fit_steps: 800

directories: [corpus, training, metrics, packages]

assets:
  - dest: assets/upstream/gum.zip
    url: https://github.com/amir-zeldes/gum/archive/72ce5ac14978a324c2fd18d49484e65292cbe316.zip
    description: GUM and OntoGUM (annotations CC BY 4.0; the texts' licences vary)
  - dest: assets/upstream/litbank.zip
    url: https://github.com/dbamman/litbank/archive/3e50db0f.zip
    description: LitBank (CC BY 4.0)
  - dest: assets/upstream/litbank-folds.zip
    url: https://github.com/dbamman/lrec2020-coref/archive/e30de537.zip
    description: LitBank's folds
  - dest: assets/upstream/gap.zip
    url: https://github.com/google-research-datasets/gap-coreference/archive/83135f26.zip
    description: GAP (Apache-2.0)
  - dest: assets/upstream/corref-xml.zip
    url: https://github.com/tmlima/correfpt-corpus-scripts/archive/751f1ade.zip
    description: Corref-PT's annotation (no licence stated)
  - dest: assets/upstream/corref-txt.zip
    url: https://github.com/tmlima/masters_dissertation/archive/da12ab2a.zip
    description: Corref-PT's texts (no licence stated)
  - dest: assets/upstream/summ-it.zip
    url: https://github.com/tmlima/summit-corpus-scripts/archive/bf911561.zip
    description: Summ-it (no licence stated)
  - dest: assets/upstream/bosque.zip
    url: https://github.com/UniversalDependencies/UD_Portuguese-Bosque/archive/5de7ac34.zip
    description: UD Portuguese Bosque (CC BY-SA 4.0)
  - dest: assets/upstream/petrogold.zip
    url: https://github.com/UniversalDependencies/UD_Portuguese-PetroGold/archive/35ab03a7.zip
    description: UD Portuguese PetroGold (CC BY-SA 4.0)
  - dest: assets/upstream/porttinari.zip
    url: https://github.com/UniversalDependencies/UD_Portuguese-Porttinari/archive/87a07e1f.zip
    description: UD Portuguese Porttinari (CC BY 4.0), for evaluation only
  - dest: assets/upstream/parcor-full.zip
    url: https://github.com/chardmeier/parcor-full/archive/3b46e863.zip
    description: ParCorFull (no licence stated), for evaluation only

workflows:
  all: [convert, train, evaluate, package]
  all-pt: [convert-pt, train-pt, evaluate-pt, package-pt]
  sample: [convert-sample, train-sample, evaluate-sample, package-sample]

commands:
  - name: convert
    help: Convert the English corpora to .spacy files
    script:
      - >-
        python scripts/convert_corpora.py en corpus/en
        --local "${vars.corpora}" --non-commercial ${vars.non_commercial}

  - name: train
    help: Train the English weights
    script:
      - >-
        python -m spacy train configs/antecedents.cfg --output training/en/fit
        --paths.train corpus/en/train --paths.dev corpus/en/dev
        --nlp.lang en --paths.base ${vars.en.base} --paths.parsers ${vars.en.parsers}
        --paths.vectors_from ${vars.en.vectors} --training.max_steps ${vars.en.fit_steps}
        --corpora.train.part fit
      - >-
        python -m spacy train configs/partitions.cfg --output training/en/partitions
        --paths.train corpus/en/train --paths.dev corpus/en/dev
        --nlp.lang en --paths.base ${vars.en.base} --paths.parsers ${vars.en.parsers}
        --paths.antecedents training/en/fit/model-last
      - >-
        python -m spacy train configs/antecedents.cfg --output training/en/antecedents
        --paths.train corpus/en/train --paths.dev corpus/en/dev
        --nlp.lang en --paths.base ${vars.en.base} --paths.parsers ${vars.en.parsers}
        --paths.vectors_from ${vars.en.vectors} --training.max_steps ${vars.en.steps}
      - >-
        python scripts/assemble.py ${vars.en.base} training/en/antecedents/model-last
        training/en/pipeline --partitions training/en/partitions/model-last

  - name: evaluate
    help: Score the trained English pipeline from raw text
    script:
      - >-
        python -m spacy_anaphora evaluate training/en/pipeline --output metrics/en.json
        corpus/en/dev/ontogum.spacy corpus/en/dev/litbank.spacy
        corpus/en/dev/gap.spacy corpus/en/test/ontogum.spacy

  - name: package
    help: Build a wheel of the trained English pipeline
    script:
      - >-
        python scripts/package.py training/en/pipeline packages
        --name anaphora_sm --version ${vars.version} --meta configs/meta-en.json

  - name: ship
    help: Copy the trained English weights into the package
    script:
      - python scripts/ship.py training/en/pipeline

  - name: benchmark
    help: Time the components against the English base pipeline
    script:
      - python scripts/benchmark.py ${vars.en.base} corpus/en/test/ontogum.spacy corpus/en/dev/gap.spacy

  - name: convert-pt
    help: Convert the Portuguese corpora to .spacy files
    script:
      - >-
        python scripts/convert_corpora.py pt corpus/pt
        --local "${vars.corpora}" --non-commercial ${vars.non_commercial}

  - name: train-pt
    help: Train the Portuguese weights
    script:
      - >-
        python -m spacy train configs/antecedents.cfg --output training/pt/fit
        --paths.train corpus/pt/train --paths.dev corpus/pt/dev
        --nlp.lang pt --paths.base ${vars.pt.base} --paths.parsers ${vars.pt.parsers}
        --paths.vectors_from ${vars.pt.vectors} --training.max_steps ${vars.pt.fit_steps}
        --corpora.train.part fit
      - >-
        python -m spacy train configs/partitions.cfg --output training/pt/partitions
        --paths.train corpus/pt/train --paths.dev corpus/pt/dev
        --nlp.lang pt --paths.base ${vars.pt.base} --paths.parsers ${vars.pt.parsers}
        --paths.antecedents training/pt/fit/model-last
      - >-
        python -m spacy train configs/antecedents.cfg --output training/pt/antecedents
        --paths.train corpus/pt/train --paths.dev corpus/pt/dev
        --nlp.lang pt --paths.base ${vars.pt.base} --paths.parsers ${vars.pt.parsers}
        --paths.vectors_from ${vars.pt.vectors} --training.max_steps ${vars.pt.steps}
      - >-
        python scripts/assemble.py ${vars.pt.base} training/pt/antecedents/model-last
        training/pt/pipeline --partitions training/pt/partitions/model-last

  - name: evaluate-pt
    help: Score the trained Portuguese pipeline from raw text
    script:
      - >-
        python -m spacy_anaphora evaluate training/pt/pipeline --output metrics/pt.json
        corpus/pt/dev/corref.spacy corpus/pt/test/parcor.spacy
        corpus/pt/test/porttinari-trees.spacy

  - name: package-pt
    help: Build a wheel of the trained Portuguese pipeline
    script:
      - >-
        python scripts/package.py training/pt/pipeline packages
        --name anaphora_md --version ${vars.version} --meta configs/meta-pt.json

  - name: ship-pt
    help: Copy the trained Portuguese weights into the package
    script:
      - python scripts/ship.py training/pt/pipeline

  - name: benchmark-pt
    help: Time the components against the Portuguese base pipeline
    script:
      - python scripts/benchmark.py ${vars.pt.base} corpus/pt/dev/corref.spacy

  - name: convert-sample
    help: Convert the small sample corpus
    script:
      - python -m spacy_anaphora convert assets/sample/train.jsonl corpus/sample/train.spacy --lang en
      - python -m spacy_anaphora convert assets/sample/dev.jsonl corpus/sample/dev.spacy --lang en

  - name: train-sample
    help: Train on the sample, in the same steps as `train`
    script:
      - >-
        python -m spacy train configs/antecedents.cfg --output training/sample/fit
        --paths.train corpus/sample/train.spacy --paths.dev corpus/sample/dev.spacy
        --training.max_steps 60 --training.eval_frequency 30 --corpora.train.part fit
      - >-
        python -m spacy train configs/partitions.cfg --output training/sample/partitions
        --paths.train corpus/sample/train.spacy --paths.dev corpus/sample/dev.spacy
        --paths.antecedents training/sample/fit/model-last
      - >-
        python -m spacy train configs/antecedents.cfg --output training/sample/antecedents
        --paths.train corpus/sample/train.spacy --paths.dev corpus/sample/dev.spacy
        --training.max_steps 60 --training.eval_frequency 30
      - >-
        python scripts/assemble.py en_core_web_sm training/sample/antecedents/model-last
        training/sample/pipeline --partitions training/sample/partitions/model-last

  - name: evaluate-sample
    help: Score the sample pipeline
    script:
      - >-
        python -m spacy_anaphora evaluate training/sample/pipeline corpus/sample/dev.spacy
        --output metrics/sample.json

  - name: package-sample
    help: Build a wheel of the sample pipeline
    script:
      - >-
        python scripts/package.py training/sample/pipeline packages
        --name anaphora_sample --version ${vars.version}
