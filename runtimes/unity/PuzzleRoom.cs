using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace PuzzleRooms
{
    /// <summary>A playable puzzle room. The importer puts one on each exported model.</summary>
    public class PuzzleRoom : MonoBehaviour
    {
        const float LongestDoorDelay = 1.5f, SettleSeconds = 0.15f;

        [Tooltip("A door that has opened stays open, after undo or restart too.")]
        public bool keepDoorOpen;
        [HideInInspector] public string sidecarText = "";
        [HideInInspector] public TextAsset hintFile;

        public event Action<Move> Moved, Blocked;
        public event Action Solved, Undone, Restarted, DoorOpened;

        public string PuzzleId { get; private set; }
        /// <summary>The room's table, which has the objective, the instruction and the par.</summary>
        public Table Table => game?.Table;
        public bool IsSolved => game != null && game.IsSolved;
        public int MoveCount => game != null ? game.MoveCount : 0;
        public bool IsDoorOpen { get; private set; }
        public bool IsAutoSolving { get; private set; }
        /// <summary>Whether an auto-solve has moved since the last restart.</summary>
        public bool Assisted => game != null && game.Assisted;
        /// <summary>The piece that is being dragged, or null.</summary>
        public Transform Held { get; private set; }

        Game game; // null if the table is broken, and the room is then only scenery
        readonly Dictionary<string, Transform> nodes = new Dictionary<string, Transform>();
        ILookup<Transform, TableAction> actions;
        Poser[] posers, door, finale;
        bool showsFinale = true; // so that the first Show hides it
        Dictionary<View, Poser> springs;
        Coroutine autoSolve;
        Hints hints; // read when the first is needed
        PieceDrag drag;
        Poser dragged;

        void Awake()
        {
            foreach (var node in GetComponentsInChildren<Transform>(true)) nodes[node.name] = node;
            Sidecar sidecar;
            string problem = Read(out sidecar);
            if (problem != null)
            {
                Debug.LogError($"Puzzle Rooms cannot play {name}: {problem}. Export the room again.", this);
                return;
            }
            PuzzleId = sidecar.Id;
            game = new Game(sidecar.Table);
            Func<View, Poser> poserOf = view => new Poser(this, Table, view, nodes);
            actions = Table.actions.Where(each => !string.IsNullOrEmpty(each.node)).ToLookup(each => nodes[each.node]);
            posers = Table.views.Select(poserOf).ToArray();
            door = Table.door.Select(poserOf).ToArray();
            finale = Table.finale.Select(poserOf).ToArray();
            springs = Table.actions.SelectMany(action => action.springs).ToDictionary(spring => spring, poserOf);
            Show(0);
        }

        // Unity ends the coroutines of an object that is switched off.
        void OnDisable() => StopAutoSolve();

        string Read(out Sidecar sidecar)
        {
            try
            {
                sidecar = JsonUtility.FromJson<Sidecar>(sidecarText) ?? new Sidecar();
            }
            catch (ArgumentException)
            {
                sidecar = null;
                return "its sidecar is not JSON";
            }
            var missing = sidecar.Table.Nodes().Where(node => !nodes.ContainsKey(node));
            return sidecar.Table.Problem() ?? missing.Select(node => $"the model has no node {node}").FirstOrDefault();
        }

        /// <summary>Makes a move. False if it is blocked, changes nothing, or the room is solved.</summary>
        public bool Play(Move move)
        {
            StopAutoSolve();
            return Make(move);
        }

        /// <summary>Takes a move back. False if there is none.</summary>
        public bool Undo()
        {
            StopAutoSolve();
            return TakeBack();
        }

        /// <summary>Goes back to the start. Unity keeps the name Reset for a message of its own.</summary>
        public void Restart()
        {
            if (game != null) Restore(new SavedGame { fingerprint = Table.fingerprint });
        }

        /// <summary>Uses a part, or any node inside one. A sliding piece goes the way nearest to `push`.</summary>
        public bool Use(Transform node, Vector3 push = default(Vector3), int cells = 1)
        {
            node = PartOf(node);
            if (node == null) return false;
            var first = actions[node].First();
            if (first.drag.Length == 0) return Play(first.index);
            Func<TableAction, float> along = each =>
                Vector3.Dot(node.parent.TransformVector(NodePose.FromTable(each.drag)), push);
            var best = actions[node].OrderByDescending(along).First();
            return along(best) > 0 && Play(best.ToMove(cells));
        }

        /// <summary>Uses the part that is seen along a ray. A sliding piece is pushed away along the ray.</summary>
        public bool Use(Ray ray, float reach = 100) => Use(PartAt(ray, reach), ray.direction);

        /// <summary>The usable part that is seen along a ray, or null. Walls and other bodies stop the ray.</summary>
        public Transform PartAt(Ray ray, float reach = 100) => Seen(ray, reach).Part;

        /// <summary>Uses the part seen along a ray, or takes hold of it if it slides. False if none is seen.</summary>
        public bool Press(Ray ray, float reach = 100)
        {
            CancelDrag();
            var hit = Seen(ray, reach);
            if (hit.Part == null) return false;
            dragged = posers.FirstOrDefault(poser => poser.Slides(hit.Part));
            if (dragged == null)
            {
                Use(hit.Part);
                return true;
            }
            Held = hit.Part;
            var grip = Held.parent.InverseTransformPoint(ray.GetPoint(hit.Distance));
            drag = new PieceDrag(game, actions[Held], NodePose.ToTable(grip));
            return true;
        }

        /// <summary>Pulls the held piece to where a ray meets its board.</summary>
        public void Drag(Ray ray)
        {
            if (Held == null) return;
            var from = Held.parent.InverseTransformPoint(ray.origin);
            var direction = Held.parent.InverseTransformVector(ray.direction);
            drag.Pull(NodePose.ToTable(from), NodePose.ToTable(direction));
            dragged.Hold(game.Values, drag.Offset);
        }

        /// <summary>Lets go of the held piece, which slides to the nearest cell.</summary>
        public void Release()
        {
            var move = Held != null ? drag.Move : null;
            CancelDrag();
            if (move.HasValue) Play(move.Value);
        }

        /// <summary>Lets go of the held piece without a move.</summary>
        public void CancelDrag()
        {
            if (Held != null) dragged.Show(game.Values, SettleSeconds);
            Held = null;
        }

        AimHit<Transform> Seen(Ray ray, float reach)
        {
            var hits = Physics.RaycastAll(ray, reach, Physics.DefaultRaycastLayers, QueryTriggerInteraction.Collide)
                .Select(hit => new AimHit<Transform>
                {
                    Distance = hit.distance,
                    IsTrigger = hit.collider.isTrigger,
                    Part = PartOf(hit.collider.transform),
                });
            return Aim.Seen(hits, part => MeetsMeshes(part, ray));
        }

        /// <summary>The usable part that a node is, or is inside; or null.</summary>
        Transform PartOf(Transform node)
        {
            if (game == null) return null;
            while (node != null && !actions.Contains(node)) node = node.parent;
            return node;
        }

        /// <summary>Whether a ray meets the box around one of a part's meshes, each in its own space.</summary>
        static bool MeetsMeshes(Transform part, Ray ray)
        {
            foreach (var filter in part.GetComponentsInChildren<MeshFilter>())
            {
                var space = filter.transform;
                var local = new Ray(space.InverseTransformPoint(ray.origin), space.InverseTransformVector(ray.direction));
                if (filter.sharedMesh != null && filter.sharedMesh.bounds.IntersectRay(local)) return true;
            }
            return false;
        }

        /// <summary>The part that makes a move, or null.</summary>
        public Transform PartFor(Move move)
        {
            string node = game?.ActionOf(move)?.node;
            return string.IsNullOrEmpty(node) ? null : nodes[node];
        }

        /// <summary>How far a slide takes its piece, in world space. Zero for other moves.</summary>
        public Vector3 TravelOf(Move move)
        {
            var part = PartFor(move);
            if (part == null || game.ActionOf(move).drag.Length == 0) return Vector3.zero;
            return part.parent.TransformVector(NodePose.FromTable(game.ActionOf(move).drag)) * move.distance;
        }

        /// <summary>The next move of a shortest way from here, or else how many moves to undo.</summary>
        public Hint Hint()
        {
            if (game == null) return new Hint();
            if (hints == null)
            {
                hints = new Hints(Table, hintFile != null ? hintFile.bytes : null);
                if (hints.LacksFile) Debug.LogWarning($"{name} gives poorer hints without its own .bytes file.", this);
            }
            return hints.Next(game);
        }

        /// <summary>Follows a hint every `delay` seconds, until the room is solved or the player moves.</summary>
        public void AutoSolve(float delay = 0.6f)
        {
            StopAutoSolve();
            IsAutoSolving = isActiveAndEnabled;
            if (IsAutoSolving) autoSolve = StartCoroutine(FollowHints(delay));
        }

        public void StopAutoSolve()
        {
            if (autoSolve != null) StopCoroutine(autoSolve);
            autoSolve = null;
            IsAutoSolving = false;
        }

        /// <summary>The position and the way to it. JsonUtility can write it.</summary>
        public SavedGame Save()
        {
            var saved = game != null ? game.Save() : new SavedGame();
            saved.door_open = IsDoorOpen;
            return saved;
        }

        /// <summary>Jumps to a saved position. False, with nothing changed, if it is not of this puzzle.</summary>
        public bool Restore(SavedGame saved)
        {
            var restored = game != null ? Game.Restore(Table, saved) : null;
            if (restored == null) return false;
            StopAutoSolve();
            CancelDrag();
            game = restored;
            Show(0, saved.door_open);
            Restarted?.Invoke();
            return true;
        }

        bool Make(Move move)
        {
            if (game == null || !game.Play(move))
            {
                Blocked?.Invoke(move);
                return false;
            }
            bool wins = IsSolved;
            if (wins) IsAutoSolving = false;
            foreach (var spring in game.ActionOf(move).springs) springs[spring].Spring(SecondsOf(move));
            Show(SecondsOf(move));
            Moved?.Invoke(move);
            if (wins) Solved?.Invoke();
            return true;
        }

        bool TakeBack()
        {
            if (MoveCount == 0) return false;
            var moves = game.Undo();
            Show(moves.Count == 1 ? SecondsOf(moves[0]) : 0); // a straight glide would cut a path's corners
            Undone?.Invoke();
            return true;
        }

        IEnumerator FollowHints(float delay)
        {
            while (IsAutoSolving && Follow(Hint())) yield return new WaitForSeconds(delay);
            IsAutoSolving = false;
        }

        bool Follow(Hint hint)
        {
            if (!hint.Move.HasValue && hint.Undo == 0) return false;
            game.Assisted = true;
            return hint.Move.HasValue ? Make(hint.Move.Value) : TakeBack();
        }

        float SecondsOf(Move move) => game.ActionOf(move).seconds + Table.step_seconds * (move.distance - 1);

        void Show(float seconds, bool doorHasOpened = false)
        {
            // The finale may move a part that has a view too, so it ends before the views and starts after them.
            if (showsFinale)
                foreach (var poser in finale) poser.Show(new[] { 0 }, 0);
            foreach (var poser in posers) poser.Show(game.Values, seconds);
            showsFinale = IsSolved && MoveCount > 0;
            if (showsFinale)
                foreach (var poser in finale) poser.Show(new[] { 1 }, seconds > 0 ? Table.door_seconds : 0, seconds);
            bool wasOpen = IsDoorOpen;
            IsDoorOpen = IsSolved || (keepDoorOpen && (wasOpen || doorHasOpened));
            float delay = IsDoorOpen ? Mathf.Min(seconds, LongestDoorDelay) : 0;
            foreach (var leaf in door)
                leaf.Show(new[] { IsDoorOpen ? 1 : 0 }, seconds > 0 ? Table.door_seconds : 0, delay);
            if (IsDoorOpen && !wasOpen) DoorOpened?.Invoke();
        }
    }
}
