"""The generator of Clear, which plans a board and then carves it."""
