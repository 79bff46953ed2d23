"""Turns contracts.json into C++, TypeScript, JSON Schemas and reference pages."""
