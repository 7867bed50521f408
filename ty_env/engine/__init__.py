"""The compiled game: records, rules, redaction, features and scripted players."""
