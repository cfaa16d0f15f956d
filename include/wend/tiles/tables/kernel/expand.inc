// The hot loop, written once. Each instruction set's header includes it in a namespace that defines
// `lanes`, `Vec`, `Mask`, the few functions used on them, and WEND_DETAIL_KERNEL, the attribute for
// every function here. fields.hpp has the layout of a node.
//
// A step runs over the whole batch, so that what it prefetches has arrived by the next:
//
//   1. list_children   pops the nodes, and lists the moves that the automaton allows
//   2. pick_indices    finds the group whose tile moves, and prefetches its link
//   3. follow_links    computes the group's new entry, and prefetches it
//   4. cut_children    reads the entry, and drops the children that pass the bound
//   5. steps 2 and 3 again for the mirrored board, if there is one
//   6. push_children   reads those entries, and pushes the children that are still within it

WEND_DETAIL_KERNEL void prefetch_entries(const std::uint32_t* table, const std::uint32_t* indices) {
#pragma GCC unroll 16
  for (std::size_t lane = 0; lane < lanes; ++lane) prefetch(table + indices[lane]);
}

/// Moves `count` nodes from the stack into the batch, and lists their children a vector at a time:
/// the first child of each node, then the second. Gives the number of lanes that it filled.
WEND_DETAIL_KERNEL std::size_t list_children(const Lookup& in, NodeStack& stack, Batch& batch,
                                             std::size_t count, Expansion& result) {
  const std::size_t fields = stack.fields();
  const std::size_t stride = stack.stride();
  stack.resize(stack.size() - count);
  const std::uint32_t* top = stack[0] + stack.size();
  std::size_t filled = 0;
  for (std::size_t node = 0; node < count; node += lanes) {
    std::uint32_t* parent = &batch.parents[node * fields];
    for (std::size_t field = 0; field < fields; ++field) {
      store(parent + field * lanes, load(top + field * stride + node));
    }
    const Mask present = first_lanes(count - node);
    const Vec row = (load(parent + path_field * lanes) & (blank_states - 1)) * 4;
    Vec allowed = all(~0U);
    if (in.automaton != nullptr) {
      std::uint32_t* edges = parent + (fields - 1) * lanes;
      allowed = gather(in.automaton, keep(present, load(edges)));
      store(edges, allowed >> MoveAutomaton::moves);
    }
    for (std::uint32_t child = 0; child < 4; ++child) {
      Vec transition = keep(present, gather(in.transitions, row + child));
      if (count_lanes(meets(transition, transition)) == 0) break;
      transition = keep(meets(allowed >> (transition & 3), all(1)), transition);
      const std::size_t children = count_lanes(meets(transition, transition));
      if (children == 0) continue;
      result.generated += children;
      store(&batch.transitions[filled], transition);
      batch.parent_at[filled] = static_cast<std::uint32_t>(node * fields);
      filled += lanes;
    }
  }
  return filled;
}

/// Picks the index that holds the moving tile, moves the tile in it, and asks for its link.
WEND_DETAIL_KERNEL void pick_indices(const Lookup in, Batch& batch, std::size_t filled,
                                     std::size_t symmetry) {
  Batch::Changed& out = batch.symmetries[symmetry];
  for (std::size_t at = 0; at < filled; at += lanes) {
    const Vec transition = load(&batch.transitions[at]);
    const Vec mapped_move = transition >> MappedMove::at(symmetry);
    const Vec from = keep(meets(transition, transition), all(1) << (mapped_move & 31));
    const std::uint32_t* index =
        &batch.parents[batch.parent_at[at] + (index_fields + 2 * symmetry * in.groups) * lanes];
    Vec occupancy{};
    Vec address{};
    Vec base{};
    Vec stride{};
    for (std::size_t group = 0; group < in.groups; ++group, index += 2 * lanes) {
      const Mask holds = meets(load(index), from);
      occupancy |= keep(holds, load(index));
      address |= keep(holds, load(index + lanes));
      base |= keep(holds, all(in.tables[group].base));
      stride |= keep(holds, all(in.tables[group].stride));
    }
    const Vec position = count_bits(occupancy & (from - 1));
    store(&out.index[at], (address >> link_shift_bits) * links_per_placement + position * 4 +
                              (mapped_move >> 10 & 3));
    store(&out.occupancy[at], occupancy ^ from ^ all(1) << (mapped_move >> 5 & 31));
    store(&out.address[at], address);
    store(&out.base[at], base);
    store(&out.stride[at], stride);
    prefetch_entries(in.links, &out.index[at]);
  }
}

/// Follows the links to the new entries, and asks for their words. An empty lane has only zeros,
/// which lead to word 0.
WEND_DETAIL_KERNEL void follow_links(const Lookup in, Batch::Changed& changed, std::size_t filled) {
  for (std::size_t at = 0; at < filled; at += lanes) {
    const Vec link = gather_at(in.links, &changed.index[at]);
    const Vec occupancy = load(&changed.occupancy[at]);
    const Vec shift = link & link_shift_mask;
    Vec rank =
        (load(&changed.address[at]) & link_shift_mask) * 32 + (occupancy >> PatternIndex::bit_at);
    rank += gather(in.changes, keep(meets(shift, shift), (shift << in.row_bits) + rank));
    const Vec word = rank >> 5 & link_shift_mask;
    store(&changed.occupancy[at],
          (occupancy & (only(PatternIndex::bit_at) - 1)) | rank << PatternIndex::bit_at);
    store(&changed.address[at], link - shift + word);
    store(&changed.index[at],
          load(&changed.base[at]) + (link >> link_shift_bits) * load(&changed.stride[at]) + word);
    prefetch_entries(in.words, &changed.index[at]);
  }
}

/// Reads the new entries' bits, and gives 1 in each lane whose value rose.
WEND_DETAIL_KERNEL Vec read_values(const Lookup& in, Batch::Changed& changed, std::size_t at) {
  const Vec occupancy = load(&changed.occupancy[at]);
  const Vec bit = gather_at(in.words, &changed.index[at]) >> (occupancy >> PatternIndex::bit_at);
  const Vec differs = (bit ^ occupancy >> (PatternIndex::value_at + 1)) & 1;
  store(&changed.occupancy[at], occupancy ^ (differs * 2 + 1) << PatternIndex::value_at);
  // Bit 1 changes on the way up from an odd value, and on the way down from an even one.
  return (differs ^ occupancy >> PatternIndex::value_at ^ 1) & 1;
}

/// Empties the lanes of the children that pass the bound in the first symmetry.
WEND_DETAIL_KERNEL void cut_children(const Lookup in, Batch& batch, std::size_t filled) {
  for (std::size_t at = 0; at < filled; at += lanes) {
    const Vec rose = read_values(in, batch.symmetries[0], at);
    const Vec before = load(&batch.parents[batch.parent_at[at] + slack_field * lanes]);
    const Vec slack = before + rose * 2 - 1 - (rose << slack_at(0));
    const Mask is_within = misses(~slack, all(slack_guards));
    store(&batch.slacks[at], slack);
    store(&batch.transitions[at], keep(is_within, load(&batch.transitions[at])));
  }
}

/// Writes one symmetry's indices of the children that stay.
WEND_DETAIL_KERNEL void push_indices(const Lookup& in, const Batch& batch, std::size_t at,
                                     std::size_t symmetry, Packing packing, std::uint32_t* top,
                                     std::size_t stride) {
  const std::size_t first = index_fields + 2 * symmetry * in.groups;
  const Vec from = all(1) << (load(&batch.transitions[at]) >> MappedMove::at(symmetry) & 31);
  const Vec occupancy = load(&batch.symmetries[symmetry].occupancy[at]);
  const Vec address = load(&batch.symmetries[symmetry].address[at]);
  const std::uint32_t* index = &batch.parents[batch.parent_at[at] + first * lanes];
  top += first * stride;
  for (std::size_t group = 0; group < in.groups; ++group, index += 2 * lanes, top += 2 * stride) {
    const Mask holds = meets(load(index), from);
    store(top, pack(packing, choose(holds, occupancy, load(index))));
    store(top + stride, pack(packing, choose(holds, address, load(index + lanes))));
  }
}

/// Pushes the children that are within the bound. Gives the path of one that is the goal, or 0.
WEND_DETAIL_KERNEL std::uint32_t push_children(const Lookup in, NodeStack& stack, Batch& batch,
                                               std::size_t filled) {
  const std::size_t stride = stack.stride();
  std::uint32_t* const bottom = stack[0];
  std::uint32_t* top = bottom + stack.size();
  for (std::size_t at = 0; at < filled; at += lanes) {
    const std::uint32_t* parent = &batch.parents[batch.parent_at[at]];
    const Vec transition = load(&batch.transitions[at]);
    Vec slack = load(&batch.slacks[at]);
    if (in.symmetries == 2) slack -= read_values(in, batch.symmetries[1], at) << slack_at(1);
    const Mask stays = both(meets(transition, transition), misses(~slack, all(slack_guards)));
    if (lanes == 1 && count_lanes(stays) == 0) continue;

    const Vec before = load(parent + path_field * lanes) & ~(blank_states - 1);
    const Vec longer = before << 2 | (transition & 3) << blank_state_bits;
    const Vec path =
        choose(meets(before, all(full_path)), before, longer) | (transition & (blank_states - 1));
    if (const Mask goals = both(stays, misses(slack, all(value_mask))); count_lanes(goals) != 0) {
      store(top, pack(packing_of(goals), path));
      return *top;
    }

    const Packing packing = packing_of(stays);
    store(top + path_field * stride, pack(packing, path));
    store(top + slack_field * stride, pack(packing, slack));
    for (std::size_t symmetry = 0; symmetry < in.symmetries; ++symmetry) {
      push_indices(in, batch, at, symmetry, packing, top, stride);
    }
    if (in.automaton != nullptr) {
      const std::size_t last = stack.fields() - 1;
      store(top + last * stride, pack(packing, load(parent + last * lanes) + (transition & 3)));
    }
    top += count_lanes(stays);
  }
  stack.resize(static_cast<std::size_t>(top - bottom));
  return 0;
}

/// Expands the top `count` nodes, which are at most `batch_nodes`. The stack must have made room.
WEND_DETAIL_KERNEL Expansion expand(const Lookup& in, NodeStack& stack, Batch& batch,
                                    std::size_t count) {
  Expansion result;
  const std::size_t filled = list_children(in, stack, batch, count, result);
  for (std::size_t symmetry = 0; symmetry < in.symmetries; ++symmetry) {
    pick_indices(in, batch, filled, symmetry);
    follow_links(in, batch.symmetries[symmetry], filled);
    if (symmetry == 0) cut_children(in, batch, filled);
  }
  result.goal_path = push_children(in, stack, batch, filled);
  return result;
}
