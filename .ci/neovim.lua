-- Drives the manual's recipe in a headless Neovim, on clusters/test/edge.yaml with four replicas.
local function expect(what, holds)
  if not vim.wait(60000, holds, 20) then
    io.stderr:write('Neovim: no ' .. what .. '\n')
    vim.cmd('cquit')
  end
end

local function codes()
  return table.concat(vim.tbl_map(function(found) return found.code end, vim.diagnostic.get(0)), ' ')
end

local function answer(method)
  local client = vim.lsp.get_clients({ name = 'capilint' })[1]
  return client:request_sync(method, vim.lsp.util.make_position_params(0, client.offset_encoding), 60000, 0).result
end

vim.cmd.edit('clusters/test/edge.yaml')
expect('finding', function() return codes() == 'etcd-quorum' end)
vim.fn.search([[replicas: \zs4]])
expect('page', function() return answer('textDocument/hover').contents.value:find('# etcd-quorum', 1, true) ~= nil end)

vim.api.nvim_set_current_line('  replicsa: 3')
expect('finding in unsaved text', function() return codes() == 'unknown-field' end)
vim.fn.cursor(0, 5)
expect('completion', function()
  return vim.iter(answer('textDocument/completion').items):any(function(item) return item.label == 'replicas' end)
end)
vim.lsp.buf.code_action({ apply = true, filter = function(action) return action.title == 'Write `replicas`' end })
expect('quick fix', function() return vim.api.nvim_get_current_line() == '  replicas: 3' and codes() == '' end)
vim.cmd('quitall!')
