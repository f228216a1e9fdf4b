"""What is known of English words and sentences."""
