extends RefCounted
## The default controls. An action that the project's Input Map defines is left as it is.
##
## Every key goes by its place on the keyboard. If some went by their letter, two could meet on another layout.

const KEYS := {
	"walk_left": [KEY_A, KEY_LEFT],
	"walk_right": [KEY_D, KEY_RIGHT],
	"walk_forward": [KEY_W, KEY_UP],
	"walk_back": [KEY_S, KEY_DOWN],
	"jump": [KEY_SPACE],
	"use": [KEY_E],
	"undo": [KEY_Z, KEY_BACKSPACE],
	"reset": [KEY_R],
	"hint": [KEY_H],
	"rules": [KEY_I],
	"overview": [KEY_TAB],
	"pause": [KEY_ESCAPE],
}
const MOUSE := {"use": MOUSE_BUTTON_LEFT, "zoom_in": MOUSE_BUTTON_WHEEL_UP, "zoom_out": MOUSE_BUTTON_WHEEL_DOWN}
const BUTTONS := {
	"use": JOY_BUTTON_A,
	"undo": JOY_BUTTON_B,
	"hint": JOY_BUTTON_X,
	"overview": JOY_BUTTON_Y,
	"jump": JOY_BUTTON_LEFT_SHOULDER,
	"rules": JOY_BUTTON_RIGHT_SHOULDER,
	"reset": JOY_BUTTON_BACK,
	"pause": JOY_BUTTON_START,
	"zoom_in": JOY_BUTTON_DPAD_UP,
	"zoom_out": JOY_BUTTON_DPAD_DOWN,
}
const AXES := {
	"walk_left": [JOY_AXIS_LEFT_X, -1],
	"walk_right": [JOY_AXIS_LEFT_X, 1],
	"walk_forward": [JOY_AXIS_LEFT_Y, -1],
	"walk_back": [JOY_AXIS_LEFT_Y, 1],
	"look_left": [JOY_AXIS_RIGHT_X, -1],
	"look_right": [JOY_AXIS_RIGHT_X, 1],
	"look_up": [JOY_AXIS_RIGHT_Y, -1],
	"look_down": [JOY_AXIS_RIGHT_Y, 1],
	"use": [JOY_AXIS_TRIGGER_RIGHT, 1],
}
const BUTTON_NAMES := ["A", "B", "X", "Y", "Back", "Guide", "Start", "LS", "RS", "LB", "RB"]


static func install() -> void:
	for action: String in KEYS.keys() + MOUSE.keys() + AXES.keys():
		if not InputMap.has_action(action):
			InputMap.add_action(action, 0.2)
			for event in _events(action):
				event.device = -1  # any
				InputMap.action_add_event(action, event)
	InputMap.action_add_event("ui_accept", _button(JOY_BUTTON_A))


## Undoes every [method rebind].
static func restore() -> void:
	InputMap.load_from_project_settings()
	install()


## Puts a key in place of an action's first, and takes it from any action that has it as a second.
static func rebind(action: String, key: Key) -> void:
	for other: String in KEYS:
		for event in _keys_of(other).slice(1):
			if event.physical_keycode == key:
				InputMap.action_erase_event(other, event)
	if _keys_of(action).is_empty():
		InputMap.action_add_event(action, InputEventKey.new())
	var first: InputEventKey = _keys_of(action)[0]
	first.keycode = KEY_NONE
	first.physical_keycode = key


static func key_of(action: String) -> Key:
	var keys := _keys_of(action)
	return keys[0].physical_keycode if keys else KEY_NONE


## Names an action's button, or its key as the player's own keyboard has it.
static func name_of(action: String, on_gamepad := false) -> String:
	for event in InputMap.action_get_events(action) if InputMap.has_action(action) else []:
		if on_gamepad and event is InputEventJoypadButton and event.button_index < BUTTON_NAMES.size():
			return BUTTON_NAMES[event.button_index]
		if not on_gamepad and event is InputEventKey:
			return OS.get_keycode_string(event.keycode if event.keycode else _label_of(event.physical_keycode))
	return ""


static func walking_keys(on_gamepad: bool) -> String:
	var names := PackedStringArray(["walk_forward", "walk_left", "walk_back", "walk_right"].map(name_of))
	return "LS" if on_gamepad else ("" if "".join(names).length() == names.size() else " ").join(names)


static func walk() -> Vector2:
	return Input.get_vector("walk_left", "walk_right", "walk_forward", "walk_back")


## The right stick, eased so that small movements are precise.
static func look() -> Vector2:
	var stick := Input.get_vector("look_left", "look_right", "look_up", "look_down")
	return stick * stick.length()


static func _keys_of(action: String) -> Array[InputEvent]:
	return InputMap.action_get_events(action).filter(func(event: InputEvent) -> bool: return event is InputEventKey)


static func _label_of(place: Key) -> Key:
	var knows_layout := DisplayServer.get_name() not in ["headless", "web"]
	return DisplayServer.keyboard_get_label_from_physical(place) if knows_layout else place


static func _events(action: String) -> Array[InputEvent]:
	var events: Array[InputEvent] = []
	for code: Key in KEYS.get(action, []):
		var key := InputEventKey.new()
		key.physical_keycode = code
		events.append(key)
	if action in MOUSE:
		var click := InputEventMouseButton.new()
		click.button_index = MOUSE[action]
		events.append(click)
	if action in BUTTONS:
		events.append(_button(BUTTONS[action]))
	if action in AXES:
		var motion := InputEventJoypadMotion.new()
		motion.axis = AXES[action][0]
		motion.axis_value = AXES[action][1]
		events.append(motion)
	return events


static func _button(index: JoyButton) -> InputEventJoypadButton:
	var button := InputEventJoypadButton.new()
	button.button_index = index
	button.device = -1
	return button
