using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using UnityEditor;
using UnityEngine;

namespace PuzzleRooms
{
    /// <summary>Gives an exported model its colliders, the ranges of its lights, and the component that plays it.</summary>
    class PuzzleRoomImporter : AssetPostprocessor
    {
        readonly Dictionary<GameObject, string> colliderKinds = new Dictionary<GameObject, string>();
        readonly Dictionary<GameObject, float> lightRanges = new Dictionary<GameObject, float>();

        string SidecarPath => Path.ChangeExtension(assetPath, ".json");

        public override uint GetVersion() => 2;

        void OnPreprocessModel()
        {
            if (!assetPath.EndsWith(".fbx", StringComparison.Ordinal)) return;
            context.DependsOnSourceAsset(SidecarPath);
            if (SidecarText() == null) return;
            // The table's poses fit the nodes as the file has them.
            var importer = (ModelImporter)assetImporter;
            importer.preserveHierarchy = true;
            importer.bakeAxisConversion = false;
            // In a build, a mesh collider below an unevenly scaled parent needs its mesh's data.
            importer.isReadable = true;
        }

        void OnPostprocessGameObjectWithUserProperties(GameObject node, string[] names, object[] values)
        {
            int range = Array.IndexOf(names, "puzzle_range");
            if (range >= 0) lightRanges[node] = Convert.ToSingle(values[range]);
            int kind = Array.IndexOf(names, "puzzle_collider");
            if (kind >= 0) colliderKinds[node] = values[kind] as string;
        }

        void OnPostprocessModel(GameObject root)
        {
            foreach (var each in colliderKinds) AddCollider(each.Key, each.Value);
            colliderKinds.Clear();
            foreach (var light in root.GetComponentsInChildren<Light>(true))
                if (lightRanges.ContainsKey(light.gameObject)) light.range = lightRanges[light.gameObject];
            lightRanges.Clear();
            string text = SidecarText();
            if (text == null) return;
            if (text.Contains("\"puzzles\":")) AddRoom(root, text);
            else AddLevel(root, text);
        }

        static void AddCollider(GameObject node, string kind)
        {
            if (kind == "movable") MakeKinematic(node.transform.parent);
            var filter = node.GetComponent<MeshFilter>();
            if (filter != null)
            {
                node.AddComponent<MeshCollider>().sharedMesh = filter.sharedMesh;
                UnityEngine.Object.DestroyImmediate(node.GetComponent<MeshRenderer>());
                UnityEngine.Object.DestroyImmediate(filter);
                return;
            }
            var box = node.AddComponent<BoxCollider>();
            box.center = Vector3.zero;
            box.size = Vector3.one; // the node's scale is the size of the box
            box.isTrigger = kind == "trigger";
        }

        /// <summary>Tells physics that a script moves the node, and with it the colliders below it.</summary>
        static void MakeKinematic(Transform node)
        {
            if (node.GetComponent<Rigidbody>() == null) node.gameObject.AddComponent<Rigidbody>().isKinematic = true;
        }

        void AddRoom(GameObject root, string text)
        {
            var room = root.AddComponent<PuzzleRoom>();
            room.sidecarText = text;
            room.hintFile = AssetBeside<TextAsset>(Path.GetFileNameWithoutExtension(assetPath) + ".bytes");
        }

        void AddLevel(GameObject root, string text)
        {
            var level = root.AddComponent<PuzzleLevel>();
            level.sidecar = JsonUtility.FromJson<LevelSidecar>(text);
            var table = level.sidecar.export;
            level.roomModels = table.rooms.Select(room => AssetBeside<GameObject>(room.model)).ToArray();
            var moving = new HashSet<string>(table.gates.SelectMany(gate => gate.moves).Select(move => move.node));
            foreach (var node in root.GetComponentsInChildren<Transform>(true))
                if (moving.Contains(node.name)) MakeKinematic(node);
        }

        /// <summary>The text of the model's sidecar, or null if it is no export of Puzzle Rooms.</summary>
        string SidecarText()
        {
            bool exists = assetPath.EndsWith(".fbx", StringComparison.Ordinal) && File.Exists(SidecarPath);
            string text = exists ? File.ReadAllText(SidecarPath) : "";
            return text.Contains("\"puzzle-rooms") ? text : null;
        }

        T AssetBeside<T>(string file) where T : UnityEngine.Object
        {
            string path = assetPath.Substring(0, assetPath.LastIndexOf('/') + 1) + file;
            context.DependsOnArtifact(path);
            return AssetDatabase.LoadAssetAtPath<T>(path);
        }
    }
}
