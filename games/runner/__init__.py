"""What happens without a request: clocks, bot moves and tidying up."""
