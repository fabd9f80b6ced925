extends RefCounted
## Finds the translations that Godot imports from the table, so that a new column needs no project setting.

const FOLDER := "res://translations"


## Gives Godot's translation server every language of the table.
static func install() -> void:
	if not DirAccess.dir_exists_absolute(FOLDER):
		return
	for file in DirAccess.get_files_at(FOLDER):
		if file.get_extension() == "translation":
			TranslationServer.add_translation(load(FOLDER.path_join(file)))
