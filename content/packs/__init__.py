"""The pack format: loading, validating and caching."""
