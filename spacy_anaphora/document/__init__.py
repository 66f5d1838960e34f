"""What a Doc holds: the result classes, their storage and the extensions that read it."""
