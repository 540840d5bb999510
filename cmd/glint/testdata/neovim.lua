-- An editing session for TestNeovim. It leaves what it saw in files.
local patience = 120000 -- milliseconds

local function wait(what, condition)
  assert(vim.wait(patience, condition, 10), "waited in vain for " .. what)
end

vim.cmd.edit("shaders/main.wesl")
wait("diagnostics", function() return #vim.diagnostic.get(0) > 0 end)
local d = vim.diagnostic.get(0)[1]
vim.fn.writefile(vim.split(("%d:%d: %s"):format(d.lnum + 1, d.col + 1, d.message), "\n"), "seen.txt")

vim.api.nvim_win_set_cursor(0, { d.lnum + 1, d.col })
local client = vim.lsp.get_clients({ bufnr = 0 })[1]
local hover = client:request_sync("textDocument/hover", vim.lsp.util.make_position_params(0, client.offset_encoding), patience)
vim.fn.writefile(vim.split(hover.result.contents.value, "\n"), "hover.txt")

vim.lsp.buf.rename("speed")
wait("the rename", function() return vim.api.nvim_get_current_line():find("speed") end)

vim.cmd("substitute/u32/f32/")
wait("the error to go", function() return #vim.diagnostic.get(0) == 0 end)
vim.cmd.wall()
client:stop()
wait("the server to end", function() return client:is_stopped() end)
