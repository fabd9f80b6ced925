extends SceneTree
## Makes the moves of each game in the games.json beside it, follows the hints, and prints what that took.

var folder: String = get_script().resource_path.get_base_dir()


func _init() -> void:
	var games: Array = JSON.parse_string(FileAccess.get_file_as_string(folder.path_join("games.json")))
	print("RESULT ", JSON.stringify(games.map(followed)))
	quit()


func create(script: String, argument: Variant) -> RefCounted:
	return load(folder.path_join("whole/puzzle_rooms/%s.gd" % script)).new(argument)


func followed(game: Dictionary) -> Dictionary:
	var state = create("state", create("table", folder.path_join(game.stem + ".json")))
	var hints = create("hints", state)
	for item: Variant in game.moves:
		state.make(state.read(item))
	var undone: int = hints.next().get("undo", 0)
	for undo in undone:
		state.undo()
	var before: int = state.move_count
	for turn in 200:
		if not state.is_solved():
			state.make(state.read(hints.next().move))
	return {"won": state.is_solved(), "undone": undone, "added": state.move_count - before}
