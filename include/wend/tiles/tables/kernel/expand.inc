// The hot loop, written once. Each instruction set's header includes it in a namespace that defines
// `lanes`, `Vec`, `Mask`, the few functions used on them, and WEND_DETAIL_KERNEL, the attribute for
// every function here. Each step runs over the whole batch, so that what one prefetches has
// arrived by the next.

/// Moves `count` nodes from the stack into the batch, and lists their children a vector at a time:
/// the first child of each node, then the second. Gives the number of lanes that it filled.
WEND_DETAIL_KERNEL std::size_t list_children(const Lookup& in, Columns& stack, Batch& batch,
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
    const Vec row = (load(parent + trail_field * lanes) & (arrivals - 1)) * 4;
    for (std::uint32_t child = 0; child < 4; ++child) {
      const Vec turn = keep(present, gather(in.turns, row + child));
      const std::size_t children = count_lanes(meets(turn, turn));
      if (children == 0) break;
      result.generated += children;
      store(&batch.turns[filled], turn);
      batch.parent_at[filled] = static_cast<std::uint32_t>(node * fields);
      filled += lanes;
    }
  }
  return filled;
}

WEND_DETAIL_KERNEL void prefetch(const std::uint32_t* table, const std::uint32_t* indices) {
#pragma GCC unroll 16
  for (std::size_t lane = 0; lane < lanes; ++lane) fetch_ahead(table + indices[lane]);
}

/// Picks the part that holds the moving tile, moves the tile in it, and asks for its link.
WEND_DETAIL_KERNEL void pick_parts(const Lookup in, Batch& batch, std::size_t filled,
                                   std::size_t view) {
  Batch::Changed& out = batch.views[view];
  for (std::size_t at = 0; at < filled; at += lanes) {
    const Vec turn = load(&batch.turns[at]);
    const Vec slide = turn >> Slide::at(view);
    const Vec from = keep(meets(turn, turn), all(1) << (slide & 31));
    const std::uint32_t* part =
        &batch.parents[batch.parent_at[at] + (part_fields + 2 * view * in.groups) * lanes];
    Vec marks{};
    Vec place{};
    Vec base{};
    Vec stride{};
    for (std::size_t group = 0; group < in.groups; ++group, part += 2 * lanes) {
      const Mask holds = meets(load(part), from);
      marks |= keep(holds, load(part));
      place |= keep(holds, load(part + lanes));
      base |= keep(holds, all(in.tables[group].base));
      stride |= keep(holds, all(in.tables[group].stride));
    }
    const Vec slot = count_bits(marks & (from - 1));
    store(&out.index[at],
          (place >> link_shift_bits) * links_a_cohort + slot * 4 + (slide >> 10 & 3));
    store(&out.marks[at], marks ^ from ^ all(1) << (slide >> 5 & 31));
    store(&out.place[at], place);
    store(&out.base[at], base);
    store(&out.stride[at], stride);
    prefetch(in.links, &out.index[at]);
  }
}

/// Follows the links to the new entries, and asks for their words. An empty lane has only zeros,
/// which lead to word 0.
WEND_DETAIL_KERNEL void follow_links(const Lookup in, Batch::Changed& part, std::size_t filled) {
  for (std::size_t at = 0; at < filled; at += lanes) {
    const Vec link = gather_at(in.links, &part.index[at]);
    const Vec marks = load(&part.marks[at]);
    const Vec shift = link & link_shift_mask;
    Vec rank = (load(&part.place[at]) & link_shift_mask) * 32 + (marks >> Part::bit_at);
    rank += gather(in.changes, keep(meets(shift, shift), (shift << in.row_bits) + rank));
    const Vec word = rank >> 5 & link_shift_mask;
    store(&part.marks[at], (marks & (only(Part::bit_at) - 1)) | rank << Part::bit_at);
    store(&part.place[at], link - shift + word);
    store(&part.index[at],
          load(&part.base[at]) + (link >> link_shift_bits) * load(&part.stride[at]) + word);
    prefetch(in.words, &part.index[at]);
  }
}

/// Reads the new entries' bits, and gives 1 in each lane whose value rose.
WEND_DETAIL_KERNEL Vec read_values(const Lookup& in, Batch::Changed& part, std::size_t at) {
  const Vec marks = load(&part.marks[at]);
  const Vec bit = gather_at(in.words, &part.index[at]) >> (marks >> Part::bit_at);
  const Vec differs = (bit ^ marks >> (Part::phase_at + 1)) & 1;
  store(&part.marks[at], marks ^ (differs * 2 + 1) << Part::phase_at);
  // Bit 1 changes on the way up from an odd value, and on the way down from an even one.
  return (differs ^ marks >> Part::phase_at ^ 1) & 1;
}

/// Writes one view's parts of the children that stay.
WEND_DETAIL_KERNEL void push_parts(const Lookup& in, const Batch& batch, std::size_t at,
                                   std::size_t view, Packing packing, std::uint32_t* top,
                                   std::size_t stride) {
  const std::size_t first = part_fields + 2 * view * in.groups;
  const Vec from = all(1) << (load(&batch.turns[at]) >> Slide::at(view) & 31);
  const Vec marks = load(&batch.views[view].marks[at]);
  const Vec place = load(&batch.views[view].place[at]);
  const std::uint32_t* part = &batch.parents[batch.parent_at[at] + first * lanes];
  top += first * stride;
  for (std::size_t group = 0; group < in.groups; ++group, part += 2 * lanes, top += 2 * stride) {
    const Mask holds = meets(load(part), from);
    store(top, pack(packing, choose(holds, marks, load(part))));
    store(top + stride, pack(packing, choose(holds, place, load(part + lanes))));
  }
}

/// Pushes the children that are within the bound. Gives the trail of one that is the goal, or 0.
WEND_DETAIL_KERNEL std::uint32_t push_children(const Lookup in, Columns& stack, Batch& batch,
                                               std::size_t filled) {
  const std::size_t stride = stack.stride();
  std::uint32_t* const bottom = stack[0];
  std::uint32_t* top = bottom + stack.size();
  for (std::size_t at = 0; at < filled; at += lanes) {
    const std::uint32_t* parent = &batch.parents[batch.parent_at[at]];
    const Vec turn = load(&batch.turns[at]);
    const Vec rose = read_values(in, batch.views[0], at);
    Vec budget = load(parent + budget_field * lanes) + rose * 2 - 1 - (rose << slack_at(0));
    if (in.views == 2) budget -= read_values(in, batch.views[1], at) << slack_at(1);
    const Mask stays = both(meets(turn, turn), misses(~budget, all(slack_guards)));
    if (lanes == 1 && count_lanes(stays) == 0) continue;

    const Vec before = load(parent + trail_field * lanes) & ~(arrivals - 1);
    const Vec longer = before << 2 | (turn & 3) << arrival_bits;
    const Vec trail =
        choose(meets(before, all(full_trail)), before, longer) | (turn & (arrivals - 1));
    if (const Mask goals = both(stays, misses(budget, all(value_mask))); count_lanes(goals) != 0) {
      store(top, pack(packing_of(goals), trail));
      return *top;
    }

    const Packing packing = packing_of(stays);
    store(top + trail_field * stride, pack(packing, trail));
    store(top + budget_field * stride, pack(packing, budget));
    for (std::size_t view = 0; view < in.views; ++view) {
      push_parts(in, batch, at, view, packing, top, stride);
    }
    top += count_lanes(stays);
  }
  stack.resize(static_cast<std::size_t>(top - bottom));
  return 0;
}

/// Expands the top `count` nodes, which are at most `batch_nodes`. The stack must have made room.
WEND_DETAIL_KERNEL Expansion expand(const Lookup& in, Columns& stack, Batch& batch,
                                    std::size_t count) {
  Expansion result;
  const std::size_t filled = list_children(in, stack, batch, count, result);
  for (std::size_t view = 0; view < in.views; ++view) pick_parts(in, batch, filled, view);
  for (std::size_t view = 0; view < in.views; ++view) follow_links(in, batch.views[view], filled);
  result.goal_trail = push_children(in, stack, batch, filled);
  return result;
}
