extends ColorRect
## A page of buttons that pauses the game while it shows.

signal closed

const WIDTH := 560
const MOST_ROWS := 10  # before the list scrolls
const ROW_HEIGHT := 47

var _page: CenterContainer


func _unhandled_input(event: InputEvent) -> void:
	if visible and (event.is_action_pressed("pause") or event.is_action_pressed("undo")):
		get_viewport().set_input_as_handled()
		close()


## A choice is a text and what to call. One with no callable is greyed out.
func open(heading: String, text: String, choices: Array[Array]) -> void:
	if _page:
		_page.queue_free()
	_page = CenterContainer.new()
	_page.set_anchors_preset(PRESET_FULL_RECT)
	var column := _column(_page, 14)
	for line: Array in [[heading, "Heading"], [text, ""]]:
		var label := Label.new()
		label.text = line[0]
		label.theme_type_variation = line[1]
		label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
		column.add_child(label)
	var scroll := ScrollContainer.new()
	scroll.custom_minimum_size = Vector2(WIDTH, ROW_HEIGHT * mini(choices.size(), MOST_ROWS))
	scroll.follow_focus = true
	column.add_child(scroll)
	var list := _column(scroll, 6)
	for choice in choices:
		list.add_child(_button(choice[0], choice[1]))
	add_child(_page)
	show()
	(list.get_child(0) as Button).grab_focus()
	get_tree().paused = true
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE


func close() -> void:
	hide()
	get_tree().paused = false
	closed.emit()


func _column(parent: Control, gap: int) -> VBoxContainer:
	var column := VBoxContainer.new()
	column.size_flags_horizontal = SIZE_EXPAND_FILL
	column.add_theme_constant_override("separation", gap)
	parent.add_child(column)
	return column


func _button(text: String, action: Callable) -> Button:
	var button := Button.new()
	button.text = text
	button.alignment = HORIZONTAL_ALIGNMENT_LEFT
	button.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	button.disabled = action.is_null()
	button.mouse_entered.connect(button.grab_focus)
	if not button.disabled:
		button.pressed.connect(close)
		button.pressed.connect(action)
	return button
