//! The strongly connected components of a small directed graph, and the shortest cycle in each.

use std::collections::{BTreeMap, VecDeque};

pub(super) struct Graph<Node, Edge> {
    edges: BTreeMap<Node, BTreeMap<Node, Edge>>,
}

/// Nodes that can all reach one another.
pub(super) struct Tangle<Node, Edge> {
    pub members: Vec<Node>,
    pub shortest_circle: Vec<Edge>,
}

impl<Node, Edge> Default for Graph<Node, Edge> {
    fn default() -> Self {
        Self { edges: BTreeMap::new() }
    }
}

impl<Node: Copy + Ord, Edge: Copy> Graph<Node, Edge> {
    /// Keeps the first edge from one node to another, and none from a node to itself.
    pub(super) fn add(&mut self, from: Node, to: Node, edge: Edge) {
        if from != to {
            self.edges.entry(from).or_default().entry(to).or_insert(edge);
        }
    }

    pub(super) fn tangles(&self) -> Vec<Tangle<Node, Edge>> {
        let routes: BTreeMap<_, _> = self.edges.keys().map(|&node| (node, self.routes_from(node))).collect();
        let reaches = |from, to| routes.get(&from).is_some_and(|routes| routes.contains_key(&to));
        let tangle_led_by = |node| {
            let members: Vec<_> =
                routes[&node].keys().copied().filter(|&other| reaches(other, node)).collect();
            let circle =
                members.iter().map(|member| &routes[member][member]).min_by_key(|route| route.len())?;
            (members[0] == node).then(|| Tangle { members, shortest_circle: circle.clone() })
        };
        routes.keys().copied().filter_map(tangle_led_by).collect()
    }

    /// A shortest route to each node that can be reached, `start` included if it is on a circle. Breadth-first.
    fn routes_from(&self, start: Node) -> BTreeMap<Node, Vec<Edge>> {
        let mut routes = BTreeMap::new();
        let mut queue = VecDeque::from([(start, Vec::new())]);
        while let Some((node, route)) = queue.pop_front() {
            for (&next, &edge) in self.edges.get(&node).into_iter().flatten() {
                routes.entry(next).or_insert_with(|| {
                    let longer = [&route[..], &[edge]].concat();
                    queue.push_back((next, longer.clone()));
                    longer
                });
            }
        }
        routes
    }
}
