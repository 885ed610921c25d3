"""What the working trees held around each call, what the call changed, and putting it back."""
