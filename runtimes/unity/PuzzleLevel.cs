using System;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace PuzzleRooms
{
    /// <summary>Puts a level's rooms in place, keeps their doors open, and plays its gates.</summary>
    public class PuzzleLevel : MonoBehaviour
    {
        const float SealSeconds = 0.4f, UnlitSeal = 0.001f;

        public GameObject[] roomModels = { };
        [HideInInspector] public LevelSidecar sidecar = new LevelSidecar();

        /// <summary>Every room that is not optional has been solved.</summary>
        public event Action Completed;
        /// <summary>A gate that is no room's door has opened, in play or because a room was restored.</summary>
        public event Action<Transform> GateOpened;

        /// <summary>In the level's order, once Start has run.</summary>
        public readonly List<PuzzleRoom> Rooms = new List<PuzzleRoom>();
        public bool IsComplete => progress != null && progress.IsComplete;

        LevelProgress progress; // null if the sidecar is broken
        readonly Dictionary<string, Transform> nodes = new Dictionary<string, Transform>();
        readonly List<Glide> glides = new List<Glide>();

        void Start()
        {
            foreach (var node in GetComponentsInChildren<Transform>(true)) nodes[node.name] = node;
            string problem = Problem();
            if (problem != null)
            {
                Debug.LogError($"Puzzle Rooms cannot build {name}: {problem}. Export the level again.", this);
                return;
            }
            progress = new LevelProgress(sidecar.export);
            progress.SealLit += LightSeal;
            progress.GateOpened += Open;
            progress.Completed += () => Completed?.Invoke();
            Rooms.AddRange(sidecar.export.rooms.Zip(roomModels, AddRoom));
        }

        // Unity ends the coroutines of an object that is switched off, which would leave a gate half open.
        void OnDisable() => FinishGlides();

        void FinishGlides() => glides.ForEach(glide => glide.Finish());

        string Problem()
        {
            var lost = sidecar.export.rooms.Where((room, at) => roomModels.ElementAtOrDefault(at) == null);
            var missing = sidecar.export.Nodes().Where(node => !nodes.ContainsKey(node));
            return sidecar.Problem()
                ?? lost.Select(room => $"{room.model} is missing").FirstOrDefault()
                ?? missing.Select(node => $"the model has no node {node}").FirstOrDefault();
        }

        PuzzleRoom AddRoom(PlacedRoom place, GameObject model)
        {
            float[] at = place.position, turn = place.rotation;
            var room = Instantiate(model, transform).GetComponent<PuzzleRoom>();
            room.transform.localPosition = new Vector3(-at[0], at[1], at[2]);
            room.transform.localRotation = new Quaternion(turn[0], -turn[1], -turn[2], turn[3]);
            room.keepDoorOpen = true;
            room.DoorOpened += () => progress.Count(place.id);
            room.Restarted += FinishGlides; // a restored game's gates stand open
            if (room.IsDoorOpen) progress.Count(place.id);
            return room;
        }

        void LightSeal(Seal seal)
        {
            var lamp = nodes[seal.node];
            Animate(time => lamp.localScale = Vector3.one * Mathf.SmoothStep(UnlitSeal, 1, time), SealSeconds);
        }

        void Open(Gate gate)
        {
            foreach (var move in gate.moves) Animate(time => Place(move, time), gate.seconds);
            GateOpened?.Invoke(nodes[gate.node]);
        }

        void Place(GateMove move, float time)
        {
            float onward;
            int stop = move.StopAt(time, out onward);
            var pose = NodePose.Blend(NodePose.Read(move.poses, stop), NodePose.Read(move.poses, stop + 1), onward);
            pose.Place(nodes[move.node]);
        }

        void Animate(Action<float> motion, float seconds)
        {
            var glide = new Glide(this);
            glides.Add(glide);
            glide.Start(motion, seconds);
        }
    }
}
