"""What it takes to hand an exported game over: its table to translate, and its builds."""
