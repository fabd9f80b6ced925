"""Why a puzzle works, and hints for it, in any mode."""
