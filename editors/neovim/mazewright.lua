-- Starts the server at the first RON file, and attaches it to each.
local client
vim.api.nvim_create_autocmd({ "BufReadPost", "BufNewFile" }, {
  pattern = "*.ron",
  callback = function(event)
    local config = { name = "mazewright", cmd = { "mazewright", "lsp" } }
    client = vim.lsp.start and vim.lsp.start(config) or client or vim.lsp.start_client(config)
    vim.lsp.buf_attach_client(event.buf, client)
  end,
})
