-- Each player saves one press after another. Cells 0 and 1 alone never solve a daily.
-- Arguments: a file with "session attempt offset" for each player, and another path to post to.
require("report")

local cookies, attempt, offset, other_path

function init(args)
  local words = own_words(args[1])
  cookies = { sessionid = words[1], csrftoken = string.rep("a", 32) }
  attempt, offset, other_path = words[2], tonumber(words[3]), args[2]
end

function request()
  local path = other_path or "/api/v1/attempts/" .. attempt .. "/presses/"
  return send("POST", path, cookies, press_body(offset, offset % 2))
end

function response(status)
  if status == 200 and not other_path then
    offset = offset + 1
    confirmed[attempt] = offset
  end
end
