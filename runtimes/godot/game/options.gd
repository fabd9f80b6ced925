extends RefCounted
## The player's options and keys, kept between runs.

const Controls := preload("controls.gd")
const Launch := preload("launch.gd")
const Player := preload("player.gd")
const FILE := "options.cfg"

var _file := ConfigFile.new()
var _launch: Launch
var _player: Player
var _defaults: Dictionary
var _mouse_sensitivity: float
var _stick_sensitivity: float


func _init(launch: Launch, player: Player) -> void:
	_launch = launch
	_player = player
	_mouse_sensitivity = player.mouse_sensitivity
	_stick_sensitivity = player.stick_sensitivity
	_defaults = {
		"sensitivity": 1.0,
		"invert": player.invert_y,
		"field_of_view": player.eyes.fov,
		"volume": 1.0,
		"full_screen": _is_full_screen(),
	}
	_file.load(launch.folder.path_join(FILE))  # there is none at the first run
	for option: String in _defaults:
		_apply(option)
	for action: String in Controls.KEYS:
		if _file.has_section_key("keys", action):
			Controls.rebind(action, _file.get_value("keys", action))


func value_of(option: String) -> Variant:
	return _is_full_screen() if option == "full_screen" else _stored(option)


func change(value: Variant, option: String) -> void:
	_file.set_value("options", option, value)
	_apply(option)
	_write()


## Gives an action a key. The action that had that key gets this one's in return, so that none is left without.
func change_key(action: String, key: Key) -> void:
	for other: String in Controls.KEYS:
		if other != action and Controls.key_of(other) == key:
			_set_key(other, Controls.key_of(action))
	_set_key(action, key)
	_write()


func reset_keys() -> void:
	if _file.has_section("keys"):
		_file.erase_section("keys")
	Controls.restore()
	_write()


func _set_key(action: String, key: Key) -> void:
	Controls.rebind(action, key)
	_file.set_value("keys", action, key)


func _stored(option: String) -> Variant:
	return _file.get_value("options", option, _defaults[option])


func _apply(option: String) -> void:
	var value: Variant = _stored(option)
	match option:
		"sensitivity":
			_player.mouse_sensitivity = _mouse_sensitivity * value
			_player.stick_sensitivity = _stick_sensitivity * value
		"invert":
			_player.invert_y = value
		"field_of_view":
			_player.eyes.fov = value
		"volume":
			AudioServer.set_bus_volume_db(0, linear_to_db(maxf(value, 0.0001)))
		"full_screen":
			if value != _is_full_screen():
				_player.get_window().mode = Window.MODE_FULLSCREEN if value else Window.MODE_WINDOWED


func _is_full_screen() -> bool:
	return _player.get_window().mode >= Window.MODE_FULLSCREEN


func _write() -> void:
	_launch.write(FILE, _file.encode_to_text())
