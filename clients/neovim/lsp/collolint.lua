local markers = { 'collolint.toml', '.git', 'pyproject.toml' }

---@type vim.lsp.Config
return {
  cmd = { 'collolint', 'serve' },
  filetypes = {
    'text', 'markdown', 'markdown.mdx', 'mdx', 'rst', 'asciidoc', 'tex', 'plaintex', 'typst', 'html',
    'gitcommit', 'python', 'javascript', 'javascriptreact', 'typescript', 'typescriptreact',
    'rust', 'go',
  },
  root_dir = function(buffer, on_dir)
    local function attach()
      on_dir(vim.fs.root(buffer, markers))
    end
    if vim.api.nvim_buf_get_name(buffer) ~= '' then
      return attach()
    end
    -- Neovim gives all unnamed buffers one URI, so a server cannot tell them apart.
    -- The autocommand is global, because the first write removes the buffer's own.
    vim.api.nvim_create_autocmd({ 'BufFilePost', 'BufWritePost' }, {
      callback = function(event)
        if event.buf == buffer then
          attach()
        end
        return event.buf == buffer or not vim.api.nvim_buf_is_valid(buffer)
      end,
    })
  end,
}
