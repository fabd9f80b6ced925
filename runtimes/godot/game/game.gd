extends Node3D
## Runs the game from its title to its ending, and follows the player from puzzle to puzzle.

signal finished  ## The player has got to Finish or, without a level, left the last room.

const Coach := preload("coach.gd")
const Controls := preload("controls.gd")
const Culling := preload("culling.gd")
const Gaze := preload("gaze.gd")
const Hands := preload("hands.gd")
const Hud := preload("hud.gd")
const Launch := preload("launch.gd")
const Marks := preload("marks.gd")
const Menu := preload("menu.gd")
const Narrator := preload("narrator.gd")
const Options := preload("options.gd")
const Overview := preload("overview.gd")
const Pages := preload("pages.gd")
const Player := preload("player.gd")
const PlayLog := preload("play_log.gd")
const Progress := preload("progress.gd")
const Room := preload("../puzzle_rooms/room.gd")
const Sight := preload("sight.gd")
const Sounds := preload("sounds.gd")
const Translations := preload("translations.gd")
const Travel := preload("travel.gd")
const World := preload("world.gd")
const SAVE_DELAY := 1.0
const LOOK_AROUND_FRAMES := 6  # between searches for the nearest room and for safe ground
const ATTENTION := 1.5  # metres that the player may walk before a room that they aimed at is forgotten
const DOORWAY := 2.5  # metres from a door, within which the player may be going through it
const WIN_PAUSE := 0.7  # seconds for which the winning move is watched
const TROPHY_ASIDE := 0.35  # radians, so that it stands beside the menu

## The room that the player aims at or is nearest to, or null.
var room: Room
## The ids of all rooms, in order.
var ids: Array[String]:
	get:
		return world.ids
var progress: Progress
var options: Options

var _launch := Launch.new()
var _narrator: Narrator
var _travel: Travel
var _aimed_from := Vector3.INF
var _at_finish := false
var _save_timer := Timer.new()

@onready var player: Player = $Player
@onready var world: World = $World
@onready var _coach: Coach = $Coach
@onready var _culling: Culling = $Culling
@onready var _gaze: Gaze = $Gaze
@onready var _hands: Hands = $Hands
@onready var _hud: Hud = $Hud
@onready var _marks: Marks = $Marks
@onready var _menu: Menu = $Menu
@onready var _overview: Overview = $Overview
@onready var _sounds: Sounds = $Sounds
@onready var _pages := Pages.new(self, _menu)
@onready var _sight := Sight.new(player, world)


func _init() -> void:
	Translations.install()


func _ready() -> void:
	Controls.install()
	options = Options.new(_launch, player)
	progress = Progress.new(_launch)
	_narrator = Narrator.new(_hud, world, progress)
	_travel = Travel.new(player, world, progress)
	player.describe(world.level.get("player", {}))
	_connect_parts()
	get_window().title = world.title()
	if not (world.is_level or ids):
		_pages.show_no_rooms()
		return
	_begin()
	if _launch.room in ids:
		_skip_to(_launch.room)
	elif _launch.room:
		push_warning("--room=%s: the game has no room with that id" % _launch.room)
	if not _launch.is_fresh:
		_pages.show_title()


func _exit_tree() -> void:
	_save()


func _notification(what: int) -> void:
	if what == NOTIFICATION_APPLICATION_FOCUS_OUT and is_node_ready() and not _menu.visible:
		_pause()


func _physics_process(_delta: float) -> void:
	if _overview.camera or not world.is_level:
		return
	var looks_around := Engine.get_physics_frames() % LOOK_AROUND_FRAMES == 0
	if not (room and room.pointer.held):
		_follow_attention(looks_around)
	if looks_around and player.is_standing:
		_travel.note_places(room, _sight, _at_finish)
	var was_there := _at_finish
	if player.is_standing:
		_at_finish = world.finish != null and _sight.touches(world.finish)
	if _at_finish and not was_there:
		_end()


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton:  # a browser frees the mouse without telling the game
		_set_mouse_mode()
	if event.is_action_pressed("pause"):
		_pause()
	elif not room or room.table.problem:
		return
	elif event.is_action_pressed("undo", room.move_count > 0):
		_coach.undo()
	elif event.is_action_pressed("reset"):
		_coach.reset()
	elif event.is_action_pressed("hint"):
		_coach.hint()
	elif event.is_action_pressed("rules"):
		_hud.shows_rules = not _hud.shows_rules
	elif event.is_action_pressed("overview"):
		_toggle_overview()


## Whether the player has been at a room, or the way to it is known to be open.
func can_go_to(id: String) -> bool:
	return not world.is_level or _travel.can_go_to(id)


func go_to(id: String) -> void:
	if not can_go_to(id):
		return
	_attend(null)
	if world.is_level:
		_travel.go_to(id)
	else:
		world.load_room(id)
		_join_world()
		_attend(world.scene)


func go_to_safe_ground() -> void:
	_set_overview(false)
	_travel.go_to_safe_ground()


func can_solve() -> bool:
	return room != null and not room.hint().is_empty() and (_overview.camera != null or _sight.reaches(room))


func start_over() -> void:
	_attend(null)
	_save()
	progress.erase()
	_begin()
	_save()


## Shows the folder with the log. A browser downloads the log instead.
func show_log() -> void:
	_save()
	if OS.has_feature("web"):
		var content := FileAccess.get_file_as_bytes(_launch.folder.path_join(progress.log_name))
		JavaScriptBridge.download_buffer(content, progress.log_name)
	else:
		OS.shell_show_in_file_manager(ProjectSettings.globalize_path(_launch.folder.path_join(progress.log_name)))


func _connect_parts() -> void:
	_coach.progress = progress
	_coach.changed.connect(_on_changed)
	_coach.won.connect(_on_won)
	_menu.closed.connect(_set_mouse_mode)
	_menu.closed.connect(func() -> void: _narrator.show_room(room))
	_menu.visibility_changed.connect(func() -> void: _hud.visible = not _menu.visible)
	player.rescued.connect(func() -> void: _hud.say(tr("You are back on safe ground.")))
	_save_timer.one_shot = true
	_save_timer.timeout.connect(_save)
	add_child(_save_timer)


## Loads the world, and puts it and the player as the saved progress has them.
func _begin() -> void:
	_coach.play_log = PlayLog.new(_launch, progress.log_name)
	if world.is_level:
		world.load_level()
	for id in ids.filter(progress.has_visited):
		progress.check_room(id, world.table_of(id))
	if not world.is_level:
		go_to(progress.last_room if progress.last_room in ids else ids[0])
		return
	progress.check_level(world.level.get("stamp", ""))
	_join_world()
	_travel.resume()


func _join_world() -> void:
	for each: Room in world.rooms.values():
		each.mouse_input = false
		each.plates_need_jump = true
		progress.resume(each)
		_coach.watch(each)
		var doorway := each.find_child("Door_Trigger", true, false) as Area3D
		if doorway and not world.is_level:
			doorway.body_entered.connect(_on_doorway_entered, CONNECT_DEFERRED)
	if world.is_level:
		world.scene.gate_opened.connect(_on_gate_opened)
	if world.rooms:
		_hud.take_colours(world.rooms.values()[0].table.colours)
	_culling.take(world)
	player.lowest = world.lowest
	player.stand_at(world.spawn)
	_set_overview(false)


## Starts at a room, with those before it solved.
func _skip_to(id: String) -> void:
	if world.is_level:
		_travel.skip_to(id)
		_hud.hush()
	else:
		go_to(id)


func _follow_attention(looks_around: bool) -> void:
	var aimed := _sight.aimed_room()
	if aimed:
		_aimed_from = player.global_position
		_attend(aimed)
	elif looks_around and not (room and player.global_position.distance_to(_aimed_from) < ATTENTION):
		_attend(_sight.nearest_room())


## Gives the HUD and the keys to a room, or to none.
func _attend(next: Room) -> void:
	if next == room:
		return
	if room:
		room.stop_auto_solve()
	_set_overview(false)
	room = next
	_hands.room = room
	_coach.room = room
	_narrator.show_room(room)
	_save_timer.start(SAVE_DELAY)
	if room:
		_narrator.introduce(room)


func _save() -> void:
	if _coach.play_log:
		progress.write()
		_coach.play_log.write(world.title())


func _pause() -> void:
	_save()
	_gaze.stop()
	_pages.show_pause()


func _end() -> void:
	_save()
	_sounds.play("solved")
	var trophy := world.scene.find_child("End_Trophy", true, false) as Node3D
	if trophy:
		_gaze.turn_to(Room.box_of(trophy).get_center(), TROPHY_ASIDE)
	_pages.show_ending()
	finished.emit()


func _toggle_overview() -> void:
	if _overview.camera or not room.has_node("Overview"):
		_set_overview(false)
	elif _sight.reaches(room):
		_set_overview(true)
	else:
		_hud.say(tr("Go closer to the board."))


func _set_overview(on: bool) -> void:
	_overview.close()
	_hands.show_goals(on)
	if on:
		_overview.open(room)
		_hud.hush()
	else:
		player.eyes.make_current()
	_culling.isolated = room if on else null
	_hud.show_controls(on)
	player.steered = not on
	_set_mouse_mode()


func _set_mouse_mode() -> void:
	var is_free := _overview.camera or _menu.visible
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE if is_free else Input.MOUSE_MODE_CAPTURED


func _on_changed(played: Room) -> void:
	_save_timer.start(SAVE_DELAY)
	if played == room:
		_narrator.follow(room)


func _on_won(played: Room) -> void:
	_save()
	played.create_tween().tween_callback(_show_door.bind(played)).set_delay(WIN_PAUSE)


func _show_door(played: Room) -> void:
	if played != room or not room.is_solved:
		return
	_set_overview(false)
	var door := room.find_child("Door", true, false) as Node3D
	var is_at_home := room.bounds.has_point(room.to_local(player.eyes.global_position))
	if door and is_at_home and not Controls.walk():
		_gaze.turn_to(door.global_position + Vector3.UP * player.eye_height * 0.8)


func _on_gate_opened(gate: Node3D) -> void:
	if room:  # otherwise the game is being set up
		_announce.call_deferred(gate)  # after the win's own message


func _announce(gate: Node3D) -> void:
	_hud.add_line(tr("A way has opened: %s") % tr(world.scene.gate_name(gate)))
	_marks.point_to(world.scene.gate_position(gate))


## Goes on to the next room that is not solved yet.
func _on_doorway_entered(body: Node3D) -> void:
	if body != player or not room:
		return
	if room.to_local(player.global_position).length() > DOORWAY:  # physics reports where they stood before a pause
		return
	var after := ids.find(room.puzzle_id) + 1
	for id: String in ids.slice(after) + ids.slice(0, after):
		if not progress.has_solved(id):
			go_to(id)
			return
	_end()
