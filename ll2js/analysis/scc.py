"""The strongly connected components of a directed graph, by Gabow's path-based search."""

from collections.abc import Iterable, Mapping


def find_strongly_connected_components[Node](edges: Mapping[Node, Iterable[Node]]) -> list[list[Node]]:
    """The components of the graph `edges`, each after those that it reaches. Edges to unknown nodes are ignored."""
    components: list[list[Node]] = []
    path_indices: dict[Node, int | None] = {}
    path: list[Node] = []
    component_starts: list[int] = []
    stack = [(-1, iter(edges))]
    while stack:
        index, successors = stack[-1]
        for node in successors:
            if node not in path_indices and node in edges:
                path_indices[node] = len(path)
                component_starts.append(len(path))
                stack.append((len(path), iter(edges[node])))
                path.append(node)
                break
            successor_index = path_indices.get(node)
            while successor_index is not None and component_starts[-1] > successor_index:
                component_starts.pop()
        else:
            stack.pop()
            if component_starts and component_starts[-1] == index:
                components.append(path[component_starts.pop() :])
                path_indices.update(dict.fromkeys(components[-1]))
                del path[index:]
    return components
