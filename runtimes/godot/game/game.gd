extends Node3D
## Plays what contents.json lists: room scenes one after the other, or one level that holds them all.

const Controls := preload("controls.gd")
const Hands := preload("hands.gd")
const Hud := preload("hud.gd")
const Menu := preload("menu.gd")
const Overview := preload("overview.gd")
const Player := preload("player.gd")
const Progress := preload("progress.gd")
const Room := preload("../puzzle_rooms/room.gd")
const Sounds := preload("sounds.gd")
const CONTENTS := "res://game/contents.json"
const FINISH_RADIUS := 1.0
const SAVE_DELAY := 1.0

## The room that the player is in. Null in a level's corridors.
var room: Room
## The ids of all rooms, in order.
var ids: Array[String]

var _level_path: String
var _scenes := {}  # by id, where there is no level
var _world: Node3D  # the level, or the one room
var _rooms := {}  # those in the world, by id
var _finish: Node3D
var _at_finish := false
var _progress := Progress.new()
var _save_timer := Timer.new()

@onready var player: Player = $Player
@onready var _hands: Hands = $Hands
@onready var _hud: Hud = $Hud
@onready var _menu: Menu = $Menu
@onready var _overview: Overview = $Overview
@onready var _sounds: Sounds = $Sounds


func _ready() -> void:
	Controls.install()
	_menu.closed.connect(_set_mouse_mode)
	_save_timer.one_shot = true
	_save_timer.timeout.connect(_save)
	add_child(_save_timer)
	var contents: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(CONTENTS))
	_level_path = contents.level
	for entry: Dictionary in contents.rooms:
		if ResourceLoader.exists(entry.scene):
			_scenes[entry.id] = entry.scene
			ids.append(entry.id)
	if _level_path or ids:
		_begin()
	else:
		_menu.open("No rooms", "Export some rooms into this project.", [["Quit", get_tree().quit]])


func _exit_tree() -> void:
	_save()


func _process(_delta: float) -> void:
	_hud.aim(_hands.cursor, _hands.aimed != null, _hands.hinted, _hands.hinted_travel)


func _physics_process(_delta: float) -> void:
	if not _level_path:
		return
	var around: Room = null
	for each: Room in _rooms.values():
		if each.bounds.has_point(each.to_local(player.eyes.global_position)):
			around = each
	if around != room:
		_enter(around)
	var was_there := _at_finish
	_at_finish = _finish != null and _finish.global_position.distance_to(player.global_position) < FINISH_RADIUS
	if _at_finish and not was_there:
		_show_ending()


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("pause"):
		_show_pause()
	elif not room:
		return
	elif event.is_action_pressed("undo", true):
		room.undo()
	elif event.is_action_pressed("reset"):
		room.reset()
	elif event.is_action_pressed("hint"):
		_show_hint()
	elif event.is_action_pressed("overview"):
		_set_overview(_overview.camera == null and room.has_node("Overview"))


## Stands the player at a room's entrance.
func go_to(id: String) -> void:
	if not _level_path:
		_load(_scenes[id])
	player.stand_at(_rooms[id].find_child("Entrance", true, false))
	_enter(_rooms[id])


func _begin() -> void:
	if _level_path:
		_load(_level_path)
		ids.assign(_rooms.keys())
		_finish = _world.find_child("Finish", true, false)
		player.stand_at(_world.find_child("Spawn", true, false))
	if _progress.last_room in ids:
		go_to(_progress.last_room)
	elif not _level_path:
		go_to(ids[0])


func _load(path: String) -> void:
	_enter(null)
	if _world:
		remove_child(_world)
		_world.queue_free()
	_world = (load(path) as PackedScene).instantiate()
	add_child(_world)
	_rooms.clear()
	for each: Room in get_tree().get_nodes_in_group("puzzle_rooms"):
		_rooms[each.puzzle_id] = each
		each.mouse_input = false
		_progress.resume(each)
		each.moved.connect(_on_changed.bind("moved").unbind(1))
		each.undone.connect(_on_changed.bind("undone"))
		each.restarted.connect(_on_changed.bind("restarted"))
		each.blocked.connect(_on_blocked)
		each.solved.connect(_on_solved)
		var doorway := each.find_child("Door_Trigger", true, false) as Area3D
		if doorway and not _level_path:
			doorway.body_entered.connect(_on_doorway_entered, CONNECT_DEFERRED)


func _enter(entered: Room) -> void:
	if room:
		room.stop_auto_solve()
	_save()
	_set_overview(false)
	room = entered
	_hands.room = room
	_hud.hush()
	if room:
		_progress.last_room = room.puzzle_id
		_save_timer.start(SAVE_DELAY)
		if room.table.problem:
			_hud.say("This room cannot be played: %s." % room.table.problem, "", 60)
		elif room.has_node("Overview") and not room.is_solved:
			_hud.say("The board view shows the whole puzzle", "", 4)
	_refresh()


func _refresh() -> void:
	_hud.show_room(room, "Room %d of %d" % [ids.find(room.puzzle_id) + 1, ids.size()] if room else "")


func _save() -> void:
	if room:
		_progress.note(room)
		_progress.write()


func _set_overview(on: bool) -> void:
	_overview.close()
	if on:
		_overview.open(room.get_node("Overview"))
		_hud.hush()
	else:
		player.eyes.make_current()
	player.steered = not on
	_set_mouse_mode()


func _set_mouse_mode() -> void:
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE if _overview.camera else Input.MOUSE_MODE_CAPTURED


# What happens in a room


func _on_changed(event: String) -> void:
	_sounds.play(event)
	_hands.clear_hint()
	_hud.hush()
	_refresh()
	_save_timer.start(SAVE_DELAY)


func _on_blocked(move: Variant) -> void:
	if room and not room.is_solved:
		_sounds.play("blocked")
		_hands.show_blocked(move)


func _on_solved() -> void:
	_save()
	_sounds.play("solved")
	if not room or room.assisted:
		_hud.say("Reset to try it yourself, or walk on.", "Solved for you", 5)
	elif room.move_count <= room.table.par:
		_hud.say("%s: it cannot be done in fewer." % _moves(room.move_count), "Perfect!", 5)
	else:
		_hud.say("%s. It can be done in %d." % [_moves(room.move_count), room.table.par], "Solved!", 5)
	_hud.throw_confetti()
	create_tween().tween_callback(_leave_overview_if_solved).set_delay(1.2)


func _leave_overview_if_solved() -> void:
	if room and room.is_solved:
		_set_overview(false)


## On to the next room that is not solved yet.
func _on_doorway_entered(body: Node3D) -> void:
	if body != player:
		return
	var after := ids.find(room.puzzle_id) + 1
	for id: String in ids.slice(after) + ids.slice(0, after):
		if not _progress.has_solved(id):
			go_to(id)
			return
	_show_ending()


func _show_hint() -> void:
	var hint := room.hint()
	if hint.has("move"):
		_hands.show_hint(hint.move)
		_hud.say("Slide the glowing piece along the arrow" if room.travel_of(hint.move) else "Try the one that glows")
	elif hint.has("undo"):
		_hud.say("Undo %s to get back on the shortest way" % _moves(hint.undo))
	else:
		_hud.say("This room is solved" if room.is_solved else "No solution is known")
	_sounds.play("hinted")


# Menus


func _show_pause() -> void:
	_save()
	var solve := Callable(room, "auto_solve") if room and not room.hint().is_empty() else Callable()
	_menu.open(ProjectSettings.get_setting("application/config/name"), _summary(), [
		["Resume", _set_mouse_mode],
		["Rooms", _show_rooms],
		["Solve this room for me", solve],
		["Start over", _confirm_start_over],
		["Quit", get_tree().quit],
	])


func _show_rooms() -> void:
	var choices: Array[Array] = [["Back", _show_pause]]
	for id in ids:
		var result := "solved" if _progress.has_solved(id) else ""
		if _progress.best_moves(id):
			result = "%s, par %d" % [_moves(_progress.best_moves(id)), _progress.par(id)]
		var reached := not _level_path or _progress.has_visited(id)  # a level's doors must be earned
		var text := "%d.  %s%s" % [choices.size(), id, "   ·   " + result if result else ""]
		choices.append([text, go_to.bind(id) if reached else Callable()])
	_menu.open("Rooms", _summary(), choices)


func _show_ending() -> void:
	_save()
	_sounds.play("solved")
	_menu.open("You made it!", _summary(), [
		["Rooms", _show_rooms],
		["Start over", _confirm_start_over],
		["Quit", get_tree().quit],
	])


func _confirm_start_over() -> void:
	_menu.open("Start over?", "Every room and every best result will be forgotten.", [
		["Keep my progress", _show_pause],
		["Start over", _start_over],
	])


func _start_over() -> void:
	_enter(null)
	_progress.erase()
	_progress.write()
	_begin()


func _summary() -> String:
	var solved := ids.filter(_progress.has_solved)
	var perfect := solved.filter(func(id: String) -> bool: return _progress.best_moves(id) == _progress.par(id))
	return "%d of %d rooms solved, %d of them in par" % [solved.size(), ids.size(), perfect.size()]


func _moves(count: int) -> String:
	return "1 move" if count == 1 else "%d moves" % count
