-- Each player opens the page, starts, presses, finishes, reads the result and the leaderboard,
-- and begins again as someone new, with no pause. Every other game is a guest's.
-- Arguments: a file with each player's spare sessions, the date, and the cells to press.
require("report")

local sessions, day, cells, cookies, attempt, step
local begun = 0

local function begin()
  begun = begun + 1
  -- wrk shows one Set-Cookie of an answer, so a player cannot rely on being told this one.
  cookies = { csrftoken = string.rep("a", 32) }
  if (begun + player) % 2 == 0 then cookies.sessionid = table.remove(sessions) end
  step = -1
end

function init(args)
  sessions, day = own_words(args[1]), "/api/v1/daily/" .. args[2] .. "/"
  cells = { unpack(args, 3) }
  begin()
end

function request()
  if step == -1 then return send("GET", "/", cookies) end
  if step == 0 then return send("POST", day .. "attempt/", cookies, "{}") end
  if step <= #cells then
    local path = "/api/v1/attempts/" .. attempt .. "/presses/"
    return send("POST", path, cookies, press_body(step - 1, cells[step]))
  end
  if step == #cells + 1 then return send("GET", "/attempts/" .. attempt .. "/result/", cookies) end
  return send("GET", day .. "leaderboard/", cookies)
end

function response(status, headers, body)
  if status ~= 200 then return begin() end
  local name, value = (headers["set-cookie"] or ""):match("(%w+)=(%w+)")
  if name then cookies[name] = value end
  if step == 0 then attempt = body:match('"id":"(.-)"') end
  if step >= 1 and step <= #cells then confirmed[attempt] = step end
  if step == #cells and body:find('"state":"solved"') then finished = finished + 1 end
  step = step + 1
  if step > #cells + 2 then begin() end
end
