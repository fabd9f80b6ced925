using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace PuzzleRooms
{
    /// <summary>Moves one node to the pose that its view asks for.</summary>
    class Poser
    {
        const float Gone = 0.001f; // the scale of a hidden part

        struct Pose
        {
            public Vector3 Position, Scale;
            public Quaternion Rotation;
        }

        readonly MonoBehaviour room;
        readonly Table table;
        readonly View view;
        readonly Transform node, trigger;
        readonly Transform[] links;
        Coroutine running;
        int[] shown; // the values of the view's variables
        float travelled; // of a departure, from 0 to 1

        public Poser(MonoBehaviour room, Table table, View view, Dictionary<string, Transform> nodes)
        {
            this.room = room;
            this.table = table;
            this.view = view;
            node = nodes[view.node];
            trigger = string.IsNullOrEmpty(view.trigger) ? null : nodes[view.trigger];
            links = view.links.Select(name => nodes[name]).ToArray();
        }

        /// <summary>From the table's axes to a parent's. Inside an FBX z is up, and Unity mirrors x.</summary>
        public static Vector3 Local(float[] numbers, int at) =>
            new Vector3(-numbers[at], -numbers[at + 2], numbers[at + 1]);

        /// <summary>Does nothing if its variables are as they were. With no seconds the node jumps.</summary>
        public void Show(int[] values, float seconds, float delay = 0)
        {
            if (shown != null && seconds > 0 && IsShowing(values)) return;
            shown = view.variables.Select(variable => values[variable]).ToArray();
            if (view.kind == "departure")
            {
                float from = travelled, to = shown[0];
                Enable(node, shown[0] == 0);
                Glide(share => Depart(Mathf.Lerp(from, to, Eased(share))), seconds, delay);
                return;
            }
            if (trigger != null) Enable(trigger, shown[0] != 0);
            var start = new Pose { Position = node.localPosition, Rotation = node.localRotation };
            start.Scale = node.localScale;
            var end = Read(view.poses[view.kind == "slide" ? 0 : Mathf.Clamp(shown[0], 0, view.poses.Length - 1)]);
            for (int axis = 0; 3 * axis < view.steps.Length; axis++)
                end.Position += Local(view.steps, 3 * axis) * shown[axis];
            Glide(share => Place(node, Blend(start, end, Eased(share))), seconds, delay);
        }

        /// <summary>Passes through all of the view's poses, like a button that is pressed.</summary>
        public void Spring(float seconds)
        {
            int legs = view.poses.Length - 1;
            Glide(share =>
            {
                int leg = Mathf.Min((int)(share * legs), legs - 1);
                Place(node, Blend(Read(view.poses[leg]), Read(view.poses[leg + 1]), Eased(share * legs - leg)));
            }, seconds, 0);
        }

        bool IsShowing(int[] values)
        {
            for (int at = 0; at < shown.Length; at++)
                if (shown[at] != values[view.variables[at]]) return false;
            return true;
        }

        void Glide(Action<float> apply, float seconds, float delay)
        {
            if (running != null) room.StopCoroutine(running);
            running = seconds > 0 && room.isActiveAndEnabled ? room.StartCoroutine(Run(apply, seconds, delay)) : null;
            if (running == null) apply(1);
        }

        static IEnumerator Run(Action<float> apply, float seconds, float delay)
        {
            for (float time = -delay; time < seconds; time += Time.deltaTime)
            {
                if (time >= 0) apply(time / seconds);
                yield return null;
            }
            apply(1);
        }

        void Depart(float share)
        {
            travelled = share;
            var pose = Read(view.poses[0]);
            var way = Read(view.poses[1]).Position - pose.Position;
            pose.Position += way * share;
            pose.Scale *= Mathf.Clamp((1 - share) / view.dwindle, Gone, 1);
            Place(node, pose);
            var step = Quaternion.Inverse(pose.Rotation) * way / view.distance;
            float cells = share * view.distance;
            for (int link = 0; link < links.Length; link++)
            {
                var trailing = Blend(Track(link + (int)cells, step), Track(link + (int)cells + 1, step), cells % 1);
                trailing.Position -= step * cells;
                Place(links[link], trailing);
            }
        }

        // Each link takes the place of the one before it, and the first goes straight on.
        Pose Track(int place, Vector3 step)
        {
            var pose = Read(view.link_poses[Mathf.Min(place, links.Length - 1)]);
            pose.Position += step * Mathf.Max(0, place + 1 - links.Length);
            return pose;
        }

        Pose Read(int number)
        {
            var all = table.poses;
            int at = number * Table.PoseSize;
            return new Pose
            {
                Position = Local(all, at),
                Rotation = new Quaternion(all[at + 3], all[at + 5], -all[at + 4], all[at + 6]).normalized,
                Scale = new Vector3(all[at + 7], all[at + 9], all[at + 8]),
            };
        }

        static Pose Blend(Pose from, Pose to, float share) => new Pose
        {
            Position = Vector3.Lerp(from.Position, to.Position, share),
            Rotation = Quaternion.Slerp(from.Rotation, to.Rotation, share),
            Scale = Vector3.Lerp(from.Scale, to.Scale, share),
        };

        static float Eased(float share) => Mathf.SmoothStep(0, 1, share);

        static void Place(Transform what, Pose pose)
        {
            what.localPosition = pose.Position;
            what.localRotation = pose.Rotation;
            what.localScale = pose.Scale;
        }

        static void Enable(Transform what, bool enabled)
        {
            foreach (var collider in what.GetComponentsInChildren<Collider>(true)) collider.enabled = enabled;
        }
    }
}
