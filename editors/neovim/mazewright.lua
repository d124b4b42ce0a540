-- Starts the server at the first RON file, and attaches it to each.
local client, has_warned

local function attach(event)
  if vim.fn.executable("mazewright") == 0 then
    if not has_warned then
      has_warned = true
      vim.notify("mazewright is not on your PATH, so worlds are not checked", vim.log.levels.WARN)
    end
    return
  end
  if not (client and vim.lsp.get_client_by_id(client)) then
    local config = { name = "mazewright", cmd = { "mazewright", "lsp" } }
    if vim.lsp.start then
      client = vim.lsp.start(config, { bufnr = event.buf })
    else
      client = vim.lsp.start_client(config)
    end
  end
  if client then
    vim.lsp.buf_attach_client(event.buf, client)
  end
end

-- The server knows a buffer by its name, so it must be told before that changes.
local function detach(event)
  if client and vim.lsp.buf_is_attached(event.buf, client) then
    vim.lsp.buf_detach_client(event.buf, client)
  end
end

-- A buffer with no name gets one when it is first written.
local named = { "BufReadPost", "BufNewFile", "BufFilePost", "BufWritePre" }
vim.api.nvim_create_autocmd(named, { pattern = "*.ron", callback = attach })
vim.api.nvim_create_autocmd("BufFilePre", { pattern = "*.ron", callback = detach })
