"""The slow things that buttons ask for: each plans a task for the core, and says how its results are applied."""
