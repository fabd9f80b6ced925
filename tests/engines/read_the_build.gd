extends SceneTree
## Prints the data files and the French title that the game in a built pack finds.


func _initialize() -> void:
	load("res://game/game.tscn").instantiate().free()
	TranslationServer.set_locale("fr")
	var missing := Array(OS.get_cmdline_user_args()).filter(
		func(path: String) -> bool: return not FileAccess.file_exists(path) and not ResourceLoader.exists(path)
	)
	print("RESULT ", JSON.stringify({"missing": missing, "texts": [tr("The Yard"), tr("Home")]}))
	quit()
