using UnityEngine;

namespace PuzzleRooms
{
    /// <summary>A node's transform in its parent. Inside an FBX z is up, and Unity mirrors x.</summary>
    struct NodePose
    {
        public Vector3 Position, Scale;
        public Quaternion Rotation;

        /// <summary>Turns a vector from the table's axes to a parent's.</summary>
        public static Vector3 FromTable(float[] numbers, int at = 0) =>
            new Vector3(-numbers[at], -numbers[at + 2], numbers[at + 1]);

        /// <summary>Turns a vector from a parent's axes to the table's.</summary>
        public static float[] ToTable(Vector3 vector) => new[] { -vector.x, vector.z, -vector.y };

        /// <summary>Reads the pose with this number from a table's list.</summary>
        public static NodePose Read(float[] poses, int number)
        {
            int at = number * Table.PoseSize;
            return new NodePose
            {
                Position = FromTable(poses, at),
                Rotation = new Quaternion(poses[at + 3], poses[at + 5], -poses[at + 4], poses[at + 6]).normalized,
                Scale = new Vector3(poses[at + 7], poses[at + 9], poses[at + 8]),
            };
        }

        public static NodePose Of(Transform node) =>
            new NodePose { Position = node.localPosition, Rotation = node.localRotation, Scale = node.localScale };

        public static NodePose Blend(NodePose from, NodePose to, float share) => new NodePose
        {
            Position = Vector3.Lerp(from.Position, to.Position, share),
            Rotation = Quaternion.Slerp(from.Rotation, to.Rotation, share),
            Scale = Vector3.Lerp(from.Scale, to.Scale, share),
        };

        public void Place(Transform node)
        {
            node.localPosition = Position;
            node.localRotation = Rotation;
            node.localScale = Scale;
        }
    }
}
