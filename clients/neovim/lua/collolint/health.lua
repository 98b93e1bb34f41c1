local M = {}

local INSTALL = 'Run "pip install ." in a copy of collolint\'s source, then see :help collolint-setup'

local function check_program(cmd)
  if type(cmd) ~= 'table' then
    return vim.health.info('cmd is a function, so the program is not checked')
  end
  if vim.fn.executable(cmd[1]) == 0 then
    return vim.health.error(cmd[1] .. ' was not found', INSTALL)
  end
  local command = vim.deepcopy(cmd)
  command[#command] = '--version' -- In place of "serve".
  local result = vim.system(command, { text = true }):wait(10000)
  if result.code ~= 0 then
    return vim.health.error(cmd[1] .. ' does not run: ' .. vim.trim(result.stderr), INSTALL)
  end
  vim.health.ok(('%s (%s)'):format(vim.trim(result.stdout), vim.fn.exepath(cmd[1])))
end

function M.check()
  vim.health.start('collolint')
  if vim.fn.has('nvim-0.11.2') == 0 then
    return vim.health.error('Neovim 0.11.2 or later is needed')
  end
  check_program(vim.lsp.config.collolint.cmd)
  if vim.lsp.is_enabled('collolint') then
    vim.health.ok('Enabled')
  else
    vim.health.warn('Not enabled', "Add vim.lsp.enable('collolint') to your init.lua")
  end
  for _, client in ipairs(vim.lsp.get_clients({ name = 'collolint' })) do
    local buffers = vim.tbl_count(client.attached_buffers)
    vim.health.info(('Running in %s for %d buffer(s)'):format(client.root_dir or 'no project', buffers))
  end
end

return M
