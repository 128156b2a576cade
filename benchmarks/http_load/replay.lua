-- For wrk: send the lines of a file ("PATH BODY") in turn, and count the responses by status.
local threads, requests, sent = {}, {}, 0
statuses = {}

function setup(thread)
  table.insert(threads, thread)
end

function init(args)
  for line in io.lines(args[1]) do
    local path, body = line:match("^(%S+) (.*)$")
    table.insert(requests, wrk.format("POST", path, nil, body))
  end
end

function request()
  sent = sent + 1
  return requests[sent % #requests + 1]
end

function response(status)
  statuses[status] = (statuses[status] or 0) + 1
end

function done(summary)
  for _, thread in ipairs(threads) do
    for status, count in pairs(thread:get("statuses")) do
      print(("status %d %d"):format(status, count))
    end
  end
  local errors = summary.errors
  print(("status 0 %d"):format(errors.connect + errors.read + errors.write + errors.timeout))
end
