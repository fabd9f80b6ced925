extends Node3D
## Plays what contents.json lists: room scenes one after the other, or one level that holds them all.

signal finished

const Controls := preload("controls.gd")
const Hands := preload("hands.gd")
const Hud := preload("hud.gd")
const Menu := preload("menu.gd")
const Overview := preload("overview.gd")
const Player := preload("player.gd")
const Progress := preload("progress.gd")
const Room := preload("../puzzle_rooms/room.gd")
const Route := preload("route.gd")
const Sight := preload("sight.gd")
const Sounds := preload("sounds.gd")
const Translations := preload("translations.gd")
const World := preload("world.gd")
const SAVE_DELAY := 1.0

## The room that the player is in. Null in a level's corridors.
var room: Room
## The ids of all rooms, in order.
var ids: Array[String]:
	get:
		return _world.ids

var _at_finish := false
var _progress := Progress.new("--fresh" not in OS.get_cmdline_user_args())
var _save_timer := Timer.new()

@onready var player: Player = $Player
@onready var _hands: Hands = $Hands
@onready var _hud: Hud = $Hud
@onready var _menu: Menu = $Menu
@onready var _overview: Overview = $Overview
@onready var _sounds: Sounds = $Sounds
@onready var _world: World = $World
@onready var _sight := Sight.new(player, _world)
@onready var _route := Route.new(_world)


func _init() -> void:
	Translations.install()


func _ready() -> void:
	Controls.install()
	_menu.closed.connect(_set_mouse_mode)
	_save_timer.one_shot = true
	_save_timer.timeout.connect(_save)
	add_child(_save_timer)
	_hands.player = player
	player.describe(_world.level.get("player", {}))
	if _world.is_level or ids:
		_begin()
	else:
		_menu.open("No rooms", "Export some rooms into this project.", [["Quit", get_tree().quit]])


func _exit_tree() -> void:
	_save()


func _process(_delta: float) -> void:
	_hud.aim(_hands.cursor, _hands.aimed != null, _hands.hinted, _hands.hinted_travel)


func _physics_process(_delta: float) -> void:
	if not _world.is_level or _overview.camera or (room and room.pointer.held):
		return
	var around := _sight.aimed_room()
	if not around:
		around = _sight.nearest_room()
	if around != room:
		_enter(around)
	if room and player.is_standing:
		_progress.note_place(room.puzzle_id, player.global_position)
	_route.follow(player, _sight)
	var was_there := _at_finish
	_at_finish = _world.finish != null and _sight.touches(_world.finish)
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
		_set_overview(_overview.camera == null and room.has_node("Overview") and _sight.reaches(room))


## Goes to a room. In a level that is a place where the player has been, or to which the way is open.
func go_to(id: String) -> void:
	if _world.is_level:
		player.put_at(_place_of(id))
	else:
		_enter(null)
		_world.load_room(id)
		_join_world()
	_enter(_world.rooms[id])


func _place_of(id: String) -> Variant:
	return _route.point_of(id) if _progress.place_of(id) == null else _progress.place_of(id)


func _go_to_safe_ground() -> void:
	if _route.safe_ground == null:
		player.stand_at(_world.spawn)
	else:
		player.put_at(_route.safe_ground)


func _begin() -> void:
	if not _world.is_level:
		go_to(_progress.last_room if _progress.last_room in ids else ids[0])
		return
	_route.safe_ground = null
	_world.load_level()
	_join_world()
	if _place_of(_progress.last_room) != null:
		go_to(_progress.last_room)


func _join_world() -> void:
	player.lowest = _world.lowest
	player.stand_at(_world.spawn)
	for each: Room in _world.rooms.values():
		each.mouse_input = false
		_progress.resume(each)
		each.moved.connect(_on_changed.bind("moved").unbind(1))
		each.undone.connect(_on_changed.bind("undone"))
		each.restarted.connect(_on_changed.bind("restarted"))
		each.blocked.connect(_on_blocked)
		each.solved.connect(_on_solved)
		var doorway := each.find_child("Door_Trigger", true, false) as Area3D
		if doorway and not _world.is_level:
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
	var solve := Callable(room, "auto_solve") if room and _sight.reaches(room) and not room.hint().is_empty() else Callable()
	_menu.open(ProjectSettings.get_setting("application/config/name"), _summary(), [
		["Resume", _set_mouse_mode],
		["Rooms", _show_rooms],
		["Back to safe ground", _go_to_safe_ground],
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
		var reached := not _world.is_level or _place_of(id) != null  # a level's doors must be earned
		var text := "%d.  %s%s" % [choices.size(), id, "   ·   " + result if result else ""]
		choices.append([text, go_to.bind(id) if reached else Callable()])
	_menu.open("Rooms", _summary(), choices)


func _show_ending() -> void:
	finished.emit()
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
