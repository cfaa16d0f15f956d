# Checks that the library's includes run one way and pull in nothing from outside.

BEGIN {
  count = split("system core containers strategies heuristics wend.hpp tiles mpi cuda", names)
  for (i = 1; i <= count; ++i) rank[names[i]] = i
  # Within tiles/, what is not named here comes first.
  split("io heuristics pictures tables large solver solver.hpp analysis", names)
  for (i in names) rank["tiles/" names[i]] = rank["tiles"] + i / 10
  rank["tiles.hpp"] = rank["mpi"] - 0.1
  # The ready-made problems stand side by side, and know nothing of each other.
  split("tiles grid graph", names)
  for (i in names) kind[names[i]] = 1
  rank["grid"] = rank["grid.hpp"] = rank["graph"] = rank["graph.hpp"] = rank["tiles"]
}

function kind_of(name) {
  sub(/[\/.].*/, "", name)
  return name in kind ? name : ""
}

function layer(path,  parts) {
  sub(/^(include\/)?wend\//, "", path)
  split(path, parts, "/")
  return (parts[1] "/" parts[2]) in rank ? parts[1] "/" parts[2] : parts[1]
}

function fail(reason) {
  print FILENAME ":" FNR ": " reason
  failed = 1
}

FNR == 1 {
  own = layer(FILENAME)
  if (!(own in rank)) fail("is in no known layer")
}

match($0, /^ *# *include *["<][^">]+/) {
  path = substr($0, RSTART, RLENGTH)
  quoted = path ~ /"/
  sub(/.*["<]/, "", path)
  if (path ~ /^wend\//) {
    other = kind_of(layer(path))
    crosses = kind_of(own) != "" && other != "" && other != kind_of(own)
    if (rank[layer(path)] > rank[own] || own layer(path) == "cudampi" || crosses) {
      fail(own " must not include " path)
    }
  } else if (quoted) {
    fail("write \"" path "\" as a path from wend/")
  } else if (path ~ /^(CLI|nlohmann|doctest|benchmark|boost)\/|^iostream$/) {
    fail("the library must not include " path)
  } else if (path == "mpi.h" && rank[own] != rank["mpi"]) {
    fail("only wend/mpi/ may include mpi.h")
  } else if (path ~ /^cuda/ && FILENAME !~ /\/cuda\/.*\.cuh$/) {
    fail("only a .cuh file of wend/cuda/ may include " path)
  }
}

END { exit failed }
