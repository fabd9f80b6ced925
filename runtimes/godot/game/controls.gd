extends RefCounted
## The default controls. An action that the project's Input Map defines is left as it is.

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
	"overview": [KEY_TAB],
	"pause": [KEY_ESCAPE],
}
const BY_PLACE := ["walk_left", "walk_right", "walk_forward", "walk_back", "use"]  # the others go by their letter
const MOUSE := {"use": MOUSE_BUTTON_LEFT, "zoom_in": MOUSE_BUTTON_WHEEL_UP, "zoom_out": MOUSE_BUTTON_WHEEL_DOWN}
const BUTTONS := {
	"use": JOY_BUTTON_A,
	"undo": JOY_BUTTON_B,
	"hint": JOY_BUTTON_X,
	"overview": JOY_BUTTON_Y,
	"jump": JOY_BUTTON_LEFT_SHOULDER,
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
const KEYBOARD_LEGEND := ["WASD  Walk", "Tab  Board view", "Z  Undo", "R  Reset", "H  Hint", "Esc  Menu"]
const GAMEPAD_LEGEND := ["A  Use", "Y  Board view", "B  Undo", "Back  Reset", "X  Hint", "Start  Menu"]


static func install() -> void:
	for action: String in KEYS.keys() + MOUSE.keys() + AXES.keys():
		if not InputMap.has_action(action):
			InputMap.add_action(action, 0.2)
			for event in _events(action):
				event.device = -1  # any
				InputMap.action_add_event(action, event)
	InputMap.action_add_event("ui_accept", _button(JOY_BUTTON_A))


static func walk() -> Vector2:
	return Input.get_vector("walk_left", "walk_right", "walk_forward", "walk_back")


## The right stick, eased so that small movements are precise.
static func look() -> Vector2:
	var stick := Input.get_vector("look_left", "look_right", "look_up", "look_down")
	return stick * stick.length()


static func _events(action: String) -> Array[InputEvent]:
	var events: Array[InputEvent] = []
	for code: Key in KEYS.get(action, []):
		var key := InputEventKey.new()
		key.set("physical_keycode" if action in BY_PLACE else "keycode", code)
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
