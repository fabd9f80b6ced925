extends RefCounted
## Fills the menu's pages: the title, the pause, the rooms, the options, the keys and the ending.

const Controls := preload("controls.gd")
const Game := preload("game.gd")
const Menu := preload("menu.gd")

var _game: Game
var _menu: Menu


func _init(game: Game, menu: Menu) -> void:
	_game = game
	_menu = menu


func show_title() -> void:
	var has_begun := _game.progress.has_begun
	_menu.open(_game.world.title(), [_summary() if has_begun else tr(_game.world.words.get("opening", ""))])
	_menu.add_button(tr("Continue") if has_begun else tr("Start"), _menu.close)
	if has_begun:
		_menu.add_button(tr("New game"), _confirm_start_over.bind(show_title))
	_menu.add_button(tr("Options"), _show_options.bind(show_title))
	_add_quit()


func show_pause() -> void:
	_menu.open(tr("Paused"), [_summary()], _menu.close)
	_menu.add_button(tr("Resume"), _menu.close)
	_menu.add_button(tr("Rooms"), _show_rooms.bind(show_pause))
	_menu.add_button(tr("Back to safe ground"), _closing(_game.go_to_safe_ground))
	_menu.add_button(tr("Solve this room for me"), _closing(_game.room.auto_solve) if _game.can_solve() else Callable())
	_menu.add_button(tr("Options"), _show_options.bind(show_pause))
	_menu.add_button(tr("Start over"), _confirm_start_over.bind(show_pause))
	_add_quit()


func show_ending() -> void:
	_menu.open(tr("You made it!"), [tr(_game.world.words.get("ending", "")), _summary()], _menu.close)
	_menu.add_button(tr("Rooms"), _show_rooms.bind(show_ending))
	_menu.add_button(tr("Keep exploring"), _menu.close)
	_menu.add_button(tr("Start over"), _confirm_start_over.bind(show_ending))
	_add_quit()


func show_no_rooms() -> void:
	_menu.open(tr("No rooms"), [tr("Export some rooms into this project.")])
	_add_quit()


func _show_rooms(back: Callable) -> void:
	_menu.open(tr("Rooms"), [_summary()], back)
	_menu.add_button(tr("Back"), back)
	for id in _game.ids:
		var text := "%d.  %s" % [_game.ids.find(id) + 1, _game.world.title_of(id).left(26)]
		var action := _closing(_game.go_to.bind(id)) if _game.can_go_to(id) else Callable()
		_menu.add_button(text, action, _result(id))


func _show_options(back: Callable) -> void:
	_menu.open(tr("Options"), [], back)
	_add_slider(tr("Sensitivity"), "sensitivity", Vector2(0.2, 3.4))
	_add_switch(tr("Invert up and down"), "invert")
	_add_slider(tr("Field of view"), "field_of_view", Vector2(50, 90))
	_add_slider(tr("Volume"), "volume", Vector2(0, 1))
	_add_switch(tr("Full screen"), "full_screen")
	_menu.add_button(tr("Keys"), _show_keys.bind(_show_options.bind(back)))
	_menu.add_button(tr("Show my play log"), _game.show_log if _game.progress.has_begun else Callable())
	_menu.add_button(tr("Back"), back)


func _show_keys(back: Callable, focused := "") -> void:
	var names := {
		"walk_forward": tr("Forward"),
		"walk_back": tr("Backward"),
		"walk_left": tr("Left"),
		"walk_right": tr("Right"),
		"jump": tr("Jump"),
		"use": tr("Use"),
		"overview": tr("Board view"),
		"undo": tr("Undo"),
		"reset": tr("Reset"),
		"hint": tr("Hint"),
		"rules": tr("Rules"),
	}
	_menu.open(tr("Keys"), [], back)
	for action: String in names:
		var button := _menu.add_button(names[action], _ask_key.bind(action, names[action], back), Controls.name_of(action))
		if action == focused:
			button.grab_focus()
	_menu.add_button(tr("Use the default keys"), _reset_keys.bind(back))
	_menu.add_button(tr("Back"), back)


func _ask_key(action: String, name: String, back: Callable) -> void:
	_menu.open(name, [tr("Press its new key, or Escape to keep the old one.")])
	_menu.await_key(_take_key.bind(action, back))


func _take_key(key: Key, action: String, back: Callable) -> void:
	if key not in [KEY_ESCAPE, KEY_NONE]:
		_game.options.change_key(action, key)
	_show_keys(back, action)


func _reset_keys(back: Callable) -> void:
	_game.options.reset_keys()
	_show_keys(back)


func _confirm_start_over(back: Callable) -> void:
	_menu.open(tr("Start over?"), [tr("Every room and every best result will be forgotten.")], back)
	_menu.add_button(tr("Keep my progress"), back)
	_menu.add_button(tr("Start over"), _closing(_game.start_over))


func _add_slider(text: String, option: String, limits: Vector2) -> void:
	_menu.add_slider(text, _game.options.value_of(option), limits, _game.options.change.bind(option))


func _add_switch(text: String, option: String) -> void:
	_menu.add_switch(text, _game.options.value_of(option), _game.options.change.bind(option))


func _add_quit() -> void:
	if not OS.has_feature("web"):  # a page cannot close itself
		_menu.add_button(tr("Quit"), _game.get_tree().quit)


## Gives an action that closes the menu first.
func _closing(action: Callable) -> Callable:
	return func() -> void:
		_menu.close()
		action.call()


func _result(id: String) -> String:
	var progress := _game.progress
	if progress.is_perfect(id):
		return tr("perfect")
	if progress.best_moves(id):
		return tr("%d, par %d") % [progress.best_moves(id), progress.par(id)]
	if progress.has_solved(id):
		return tr("solved")
	return tr("optional") if _game.world.is_optional(id) else ""


func _summary() -> String:
	var solved := _game.ids.filter(_game.progress.has_solved).size()
	var perfect := _game.ids.filter(_game.progress.is_perfect).size()
	return tr("Solved: %d of %d   ·   Perfect: %d") % [solved, _game.ids.size(), perfect]
