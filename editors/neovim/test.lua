-- Drives the server from Neovim, in an empty folder: nvim --headless -u mazewright.lua -S test.lua

local function await(code)
  local function current()
    local first = vim.diagnostic.get(0)[1]
    return first and first.code
  end
  assert(vim.wait(60000, function() return current() == code end), "no " .. tostring(code))
  return vim.diagnostic.get(0)[1]
end

local world = {
  'Rooms(version: 1, title: "T", start: "hall", goal: "yard",',
  '  rooms: {"hall": (), "yard": ()}, items: {"key": (at: "hall")},',
  '  links: [(from: "hall", dir: North, to: "yard", when: [Has("key")])],',
  '  rules: [(instead: "eat", item: "key", then: [Say("😀 好"), Destroy("kye")])])',
}

local function missing_binary()
  local path, notify, said = vim.env.PATH, vim.notify, {}
  vim.env.PATH = ""
  vim.notify = function(message) table.insert(said, message) end
  vim.cmd("edit none.ron")
  vim.cmd("edit none2.ron")
  vim.env.PATH, vim.notify = path, notify
  assert(#said == 1 and said[1]:find("PATH"), vim.inspect(said))
end

local function new_files()
  for _, commands in ipairs({ { "edit new.ron", "" }, { "enew", "write named.ron" }, { "enew", "saveas as.ron" } }) do
    vim.cmd(commands[1])
    vim.fn.setline(1, world)
    vim.cmd(commands[2])
    await("unknown-name")
  end
  vim.cmd("saveas copy.ron")
  vim.fn.setline(4, ")")
  await(nil)
  vim.fn.setline(4, world[4])
  await("unknown-name")
end

local function test()
  missing_binary()
  new_files()
  vim.fn.writefile(world, "a world.ron")
  vim.cmd("edit a\\ world.ron")
  local slip = await("unknown-name")
  assert(vim.fn.getline(4):sub(slip.col + 1, slip.end_col) == "kye")

  vim.api.nvim_win_set_cursor(0, { 4, slip.col })
  local params = vim.lsp.util.make_range_params(0, "utf-16")
  params.context = { diagnostics = {} }
  local _, answer = next(vim.lsp.buf_request_sync(0, "textDocument/codeAction", params, 60000))
  vim.lsp.util.apply_workspace_edit(answer.result[1].edit, "utf-16")
  await(nil)

  vim.cmd("write")
  assert(await("dead-end").message:find("eat key"))
end

local passed, reason = pcall(test)
print(passed and "Neovim: passed\n" or reason)
vim.cmd(passed and "qall!" or "cquit")
