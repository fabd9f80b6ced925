// Which part a ray is aimed at. This file needs no UnityEngine.
using System;
using System.Collections.Generic;
using System.Linq;

namespace PuzzleRooms
{
    /// <summary>A collider that a ray meets.</summary>
    public struct AimHit<TPart> where TPart : class
    {
        public float Distance;
        public bool IsTrigger;
        /// <summary>The usable part that the collider belongs to, or null, as for a wall.</summary>
        public TPart Part;
    }

    public static class Aim
    {
        /// <summary>
        /// Finds the part that a player sees along a ray, or null. A solid collider stops the ray. A trigger is larger
        /// than its part and may stand before a neighbour, so it counts only if the ray also meets the part's meshes.
        /// </summary>
        public static TPart PartSeen<TPart>(IEnumerable<AimHit<TPart>> hits, Func<TPart, bool> meetsMeshes)
            where TPart : class
        {
            foreach (var hit in hits.OrderBy(each => each.Distance))
            {
                if (!hit.IsTrigger) return hit.Part;
                if (hit.Part != null && meetsMeshes(hit.Part)) return hit.Part;
            }
            return null;
        }
    }
}
