-- Shared by every script. A thread with one connection is one player, who can keep state.
local threads = {}

confirmed = {}  -- attempt id -> how many presses the server has acknowledged
finished = 0

function setup(thread)
  table.insert(threads, thread)
  thread:set("player", #threads)
end

-- The words on this player's line of a file.
function own_words(path)
  local number, words = 0, {}
  for line in io.lines(path) do
    number = number + 1
    if number == player then
      for word in line:gmatch("%S+") do table.insert(words, word) end
      return words
    end
  end
end

function send(method, path, cookies, body)
  local pairs_ = {}
  for name, value in pairs(cookies) do table.insert(pairs_, name .. "=" .. value) end
  return wrk.format(method, path, {
    ["Cookie"] = table.concat(pairs_, "; "),
    ["X-CSRFToken"] = cookies.csrftoken,
    ["Content-Type"] = "application/json",
    ["Accept-Encoding"] = method == "GET" and "gzip" or nil,
  }, body)
end

function press_body(offset, cell)
  return string.format('{"offset": %d, "cells": [%d]}', offset, cell)
end

function done(summary, latency)
  local errors, games, presses = 0, 0, {}
  for _, count in pairs(summary.errors) do errors = errors + count end
  for _, thread in ipairs(threads) do
    games = games + thread:get("finished")
    for attempt, count in pairs(thread:get("confirmed")) do
      table.insert(presses, string.format('"%s": %d', attempt, count))
    end
  end
  print(string.format(
    '{"requests": %d, "seconds": %f, "errors": %d, "p50": %f, "p99": %f, '
      .. '"games": %d, "confirmed": {%s}}',
    summary.requests, summary.duration / 1e6, errors,
    latency:percentile(50) / 1e3, latency:percentile(99) / 1e3, games, table.concat(presses, ", ")
  ))
end
