using System.Collections.Generic;
using System.Linq;
using UnityEngine;

namespace PuzzleRooms
{
    /// <summary>Moves one node to the pose that its view asks for.</summary>
    class Poser
    {
        const float Gone = 0.001f; // the scale of a hidden part

        readonly Glide glide;
        readonly Table table;
        readonly View view;
        readonly Transform node, trigger;
        readonly Transform[] links;
        int[] shown; // the values of the view's variables
        float travelled; // of a departure, from 0 to 1

        public Poser(MonoBehaviour room, Table table, View view, Dictionary<string, Transform> nodes)
        {
            glide = new Glide(room);
            this.table = table;
            this.view = view;
            node = nodes[view.node];
            trigger = string.IsNullOrEmpty(view.trigger) ? null : nodes[view.trigger];
            links = view.links.Select(name => nodes[name]).ToArray();
        }

        public bool Slides(Transform part) => view.kind == "slide" && node == part;

        /// <summary>Does nothing if its variables are as they were. With no seconds the node jumps.</summary>
        public void Show(int[] values, float seconds, float delay = 0)
        {
            if (shown != null && seconds > 0 && IsShowing(values)) return;
            shown = view.variables.Select(variable => values[variable]).ToArray();
            if (view.kind == "departure")
            {
                float from = travelled, to = shown[0];
                Enable(node, shown[0] == 0);
                glide.Start(share => Depart(Mathf.Lerp(from, to, Eased(share))), seconds, delay);
                return;
            }
            if (trigger != null) Enable(trigger, shown[0] != 0);
            NodePose start = NodePose.Of(node), end = PoseFor(values);
            glide.Start(share => NodePose.Blend(start, end, Eased(share)).Place(node), seconds, delay);
        }

        /// <summary>Shows a dragged piece `offset` away from its cell, until the next Show.</summary>
        public void Hold(int[] values, float[] offset)
        {
            shown = null;
            var pose = PoseFor(values);
            pose.Position += NodePose.FromTable(offset);
            glide.Start(share => pose.Place(node), 0);
        }

        /// <summary>Passes through all of the view's poses, like a button that is pressed.</summary>
        public void Spring(float seconds)
        {
            int legs = view.poses.Length - 1;
            glide.Start(share =>
            {
                int leg = Mathf.Min((int)(share * legs), legs - 1);
                NodePose.Blend(Read(view.poses[leg]), Read(view.poses[leg + 1]), Eased(share * legs - leg)).Place(node);
            }, seconds);
        }

        bool IsShowing(int[] values)
        {
            for (int at = 0; at < shown.Length; at++)
                if (shown[at] != values[view.variables[at]]) return false;
            return true;
        }

        NodePose PoseFor(int[] values)
        {
            if (view.kind != "slide")
                return Read(view.poses[Mathf.Clamp(values[view.variables[0]], 0, view.poses.Length - 1)]);
            var pose = Read(view.poses[0]);
            for (int axis = 0; axis < view.variables.Length; axis++)
                pose.Position += NodePose.FromTable(view.steps, 3 * axis) * values[view.variables[axis]];
            return pose;
        }

        void Depart(float share)
        {
            travelled = share;
            var pose = Read(view.poses[0]);
            var way = Read(view.poses[1]).Position - pose.Position;
            pose.Position += way * share;
            pose.Scale *= Mathf.Clamp((1 - share) / view.dwindle, Gone, 1);
            pose.Place(node);
            var step = Quaternion.Inverse(pose.Rotation) * way / view.distance;
            float cells = share * view.distance;
            for (int link = 0; link < links.Length; link++)
            {
                int place = link + (int)cells;
                var trailing = NodePose.Blend(Track(place, step), Track(place + 1, step), cells % 1);
                trailing.Position -= step * cells;
                trailing.Place(links[link]);
            }
        }

        // Each link takes the place of the one before it, and the first goes straight on.
        NodePose Track(int place, Vector3 step)
        {
            var pose = Read(view.link_poses[Mathf.Min(place, links.Length - 1)]);
            pose.Position += step * Mathf.Max(0, place + 1 - links.Length);
            return pose;
        }

        NodePose Read(int number) => NodePose.Read(table.poses, number);

        static float Eased(float share) => Mathf.SmoothStep(0, 1, share);

        static void Enable(Transform what, bool enabled)
        {
            foreach (var collider in what.GetComponentsInChildren<Collider>(true)) collider.enabled = enabled;
        }
    }
}
