"""What a message means, in English or Chinese. Importing this is light."""
