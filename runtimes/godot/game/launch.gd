extends RefCounted
## How the game was started, and where it keeps the player's files.

const World := preload("world.gd")
const IDENTITY := "res://game/identity.json"

## The id in the user argument `--room=ID`, or nothing.
var room := ""
## Whether the title is skipped, and progress and the log are neither read nor written.
var is_fresh := false
## Holds this game's progress, options and logs. Godot gives all projects of one name the same `user://`.
var folder: String
## Whether the game once kept its progress in `user://` itself.
var has_earlier_progress: bool


func _init() -> void:
	for argument in OS.get_cmdline_user_args():
		if argument.begins_with("--room="):
			room = argument.trim_prefix("--room=")
	is_fresh = room != "" or "--fresh" in OS.get_cmdline_user_args()
	var identity := World.read_json(IDENTITY)
	folder = "user://games".path_join(str(identity.get("id", "game")).validate_filename())
	has_earlier_progress = identity.get("has_earlier_progress", false)


## Writes a file in the game's folder. It is replaced whole, so that a crash cannot leave half of one.
func write(name: String, text: String) -> void:
	DirAccess.make_dir_recursive_absolute(folder)
	var path := folder.path_join(name)
	var file := FileAccess.open(path + ".new", FileAccess.WRITE)
	if file:
		file.store_string(text)
		file.flush()
		var is_written := file.get_error() == OK
		file.close()
		if is_written:
			DirAccess.rename_absolute(path + ".new", path)
