"""The language server: the features of `paperfoe.editor`, for files on disk and over LSP."""
