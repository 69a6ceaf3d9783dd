"""What commands yield. Every log line, preview and JSON reply is made from these."""
