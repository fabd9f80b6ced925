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
        const float LongestDoorDelay = 1.5f;

        [Tooltip("A door that has opened stays open, after undo or restart too.")]
        public bool keepDoorOpen;
        [HideInInspector] public string sidecarText = "";

        public event Action<Move> Moved, Blocked;
        public event Action Solved, Undone, Restarted, DoorOpened;

        public string PuzzleId { get; private set; }
        /// <summary>The room's table, which has the objective, the instruction and the par.</summary>
        public Table Table => game?.Table;
        public bool IsSolved => game != null && game.IsSolved;
        public int MoveCount => game != null ? game.MoveCount : 0;
        public bool IsDoorOpen { get; private set; }

        Game game; // null if the table is broken, and the room is then only scenery
        readonly Dictionary<string, Transform> nodes = new Dictionary<string, Transform>();
        ILookup<Transform, TableAction> actions;
        Poser[] posers, door, finale;
        bool showsFinale = true; // so that the first Show hides it
        Dictionary<View, Poser> springs;
        Coroutine autoSolve;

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
                Vector3.Dot(node.parent.TransformVector(Poser.Local(each.drag, 0)), push);
            var best = actions[node].OrderByDescending(along).First();
            return along(best) > 0 && Play(new Move(best.index, best.direction, cells));
        }

        /// <summary>Uses the part that is seen along a ray. A sliding piece is pushed away along the ray.</summary>
        public bool Use(Ray ray, float reach = 100) => Use(PartAt(ray, reach), ray.direction);

        /// <summary>The usable part that is seen along a ray, or null. Walls and other bodies stop the ray.</summary>
        public Transform PartAt(Ray ray, float reach = 100)
        {
            var hits = Physics.RaycastAll(ray, reach, Physics.DefaultRaycastLayers, QueryTriggerInteraction.Collide)
                .Select(hit => new AimHit<Transform>
                {
                    Distance = hit.distance,
                    IsTrigger = hit.collider.isTrigger,
                    Part = PartOf(hit.collider.transform),
                });
            return Aim.PartSeen(hits, part => MeetsMeshes(part, ray));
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

        public Hint Hint() => game != null ? game.Hint() : new Hint();

        /// <summary>Follows a hint every `delay` seconds, until the room is solved or the player moves.</summary>
        public void AutoSolve(float delay = 0.6f)
        {
            StopAutoSolve();
            autoSolve = StartCoroutine(FollowHints(delay));
        }

        public void StopAutoSolve()
        {
            if (autoSolve != null) StopCoroutine(autoSolve);
            autoSolve = null;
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
            while (Follow(Hint())) yield return new WaitForSeconds(delay);
        }

        bool Follow(Hint hint) => hint.Move.HasValue ? Make(hint.Move.Value) : hint.Undo > 0 && TakeBack();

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
