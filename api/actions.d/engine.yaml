# Each file here is laid over api/actions.yaml, key by key.
