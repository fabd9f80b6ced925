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
        /// Finds the hit that a player sees, whose Part may be null. A solid collider stops the ray. A trigger
        /// is larger than its part and may stand before a neighbour, so the ray must also meet the part's meshes.
        /// </summary>
        public static AimHit<TPart> Seen<TPart>(IEnumerable<AimHit<TPart>> hits, Func<TPart, bool> meetsMeshes)
            where TPart : class =>
            hits.OrderBy(hit => hit.Distance)
                .FirstOrDefault(hit => !hit.IsTrigger || (hit.Part != null && meetsMeshes(hit.Part)));
    }
}
