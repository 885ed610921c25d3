"""Many repositories, and the baseline that an organisation holds them to."""
