extends ColorRect
## Shows a page of buttons and settings at the side of the screen, and pauses the game meanwhile.

signal closed

const WIDTH := 430
const MARGIN := 48

var _page: PanelContainer
var _rows: VBoxContainer
var _back: Callable
var _awaited: Callable  # takes the next key that is pressed


func _input(event: InputEvent) -> void:
	if _awaited and event.is_pressed() and not event.is_echo():
		get_viewport().set_input_as_handled()
		var take := _awaited
		_awaited = Callable()
		take.call(event.physical_keycode if event is InputEventKey else KEY_ESCAPE)


func _unhandled_input(event: InputEvent) -> void:
	if visible and _back and (event.is_action_pressed("pause") or event.is_action_pressed("undo")):
		get_viewport().set_input_as_handled()
		_back.call()


## Starts a page, to which rows are then added. `back` is called by the pause key.
func open(heading: String, texts: Array, back := Callable()) -> void:
	_back = back
	if _page:
		_page.hide()
		_page.queue_free()
	_page = PanelContainer.new()
	_page.set_anchors_preset(PRESET_LEFT_WIDE)
	var ground: StyleBox = get_theme_stylebox("panel", "PanelContainer").duplicate()
	ground.set_content_margin_all(MARGIN)
	if ground is StyleBoxFlat:
		ground.set_corner_radius_all(0)
	_page.add_theme_stylebox_override("panel", ground)
	add_child(_page)
	_page.add_child(_scrolling_rows())
	_add_text(heading, "Heading")
	for text: String in texts.filter(func(each: String) -> bool: return each != ""):
		_add_text(text, "")
	_add_text("", "Note")
	show()
	get_tree().paused = true
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func close() -> void:
	hide()
	get_tree().paused = false
	closed.emit()


## Adds a button, with `detail` at its right end. One without an action is greyed out.
func add_button(text: String, action: Callable, detail := "") -> Button:
	var button := Button.new()
	button.disabled = action.is_null()
	if action:
		button.pressed.connect(action)
	_add_row(button, text)
	var label := Label.new()
	label.text = detail
	label.theme_type_variation = "Note"
	_put_right(label, button)
	return button


func add_switch(text: String, is_on: bool, changed: Callable) -> void:
	var button := add_button(text, Callable(), tr("On") if is_on else tr("Off"))
	button.disabled = false
	button.toggle_mode = true
	button.button_pressed = is_on
	button.toggled.connect(func(on: bool) -> void: button.get_child(0).text = tr("On") if on else tr("Off"))
	button.toggled.connect(changed)
	_focus_if_first(button)


func add_slider(text: String, value: float, limits: Vector2, changed: Callable) -> void:
	var row := Button.new()
	row.focus_mode = FOCUS_NONE
	_add_row(row, text)
	var slider := HSlider.new()
	slider.min_value = limits.x
	slider.max_value = limits.y
	slider.step = (limits.y - limits.x) / 40
	slider.value = value
	slider.custom_minimum_size.x = 190
	slider.value_changed.connect(changed)
	slider.focus_entered.connect(row.add_theme_stylebox_override.bind("normal", get_theme_stylebox("focus", "Button")))
	slider.focus_exited.connect(row.remove_theme_stylebox_override.bind("normal"))
	_put_right(slider, row)
	_focus_if_first(slider)


## Gives the next key that is pressed to `take`. Anything else that is pressed counts as Escape.
func await_key(take: Callable) -> void:
	_awaited = take


func _scrolling_rows() -> ScrollContainer:
	var scroll := ScrollContainer.new()
	scroll.custom_minimum_size.x = WIDTH
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroll.follow_focus = true
	_rows = VBoxContainer.new()
	_rows.size_flags_horizontal = SIZE_EXPAND_FILL
	_rows.size_flags_vertical = SIZE_EXPAND_FILL
	_rows.alignment = BoxContainer.ALIGNMENT_CENTER
	_rows.add_theme_constant_override("separation", 6)
	scroll.add_child(_rows)
	return scroll


func _add_text(text: String, style: String) -> void:
	var label := Label.new()
	label.text = text
	label.theme_type_variation = style
	label.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	label.size.x = WIDTH
	_rows.add_child(label)


func _add_row(button: Button, text: String) -> void:
	button.text = text
	button.alignment = HORIZONTAL_ALIGNMENT_LEFT
	button.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	_rows.add_child(button)
	if button.focus_mode != FOCUS_NONE and not button.disabled:
		button.mouse_entered.connect(button.grab_focus)
		_focus_if_first(button)


func _put_right(control: Control, row: Control) -> void:
	control.set_anchors_and_offsets_preset(PRESET_CENTER_RIGHT, PRESET_MODE_MINSIZE, 16)
	control.offset_left = control.offset_right
	control.grow_horizontal = GROW_DIRECTION_BEGIN
	control.grow_vertical = GROW_DIRECTION_BOTH
	row.add_child(control)


func _focus_if_first(control: Control) -> void:
	var focused := get_viewport().gui_get_focus_owner()
	if not focused or not _page.is_ancestor_of(focused):
		control.grab_focus()
