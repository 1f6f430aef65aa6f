//go:build hosts && linux

package realhosts

import (
	"encoding/json"
	"strings"

	"github.com/valyala/fastjson"
)

var protocols = []protocol{
	{"/messages", readMessages, writeMessages},
	{"/responses", readResponses, writeResponses},
	{":streamGenerateContent", readContents, writeContents},
	{"/chat/completions", readChat, writeChat},
}

func asJSON(value any) string {
	data, _ := json.Marshal(value) // plain values cannot fail
	return string(data)
}

func readMessages(request *fastjson.Value) (c conversation) {
	for _, message := range request.GetArray("messages") {
		if text(message, "role") != "user" {
			continue
		}
		c.prompts += string(message.GetStringBytes("content"))
		for _, block := range message.GetArray("content") {
			if c.prompts += text(block, "text"); text(block, "type") == "tool_result" {
				c.results = append(c.results, text(block, "content"))
			}
		}
	}
	for _, tool := range request.GetArray("tools") {
		c.tools = append(c.tools, text(tool, "name"))
	}
	return c
}

func writeMessages(id string, c *call) []object {
	block, delta, stop := object{"type": "text", "text": ""}, object{"type": "text_delta", "text": "Done."}, "end_turn"
	if c != nil {
		block = object{"type": "tool_use", "id": id, "name": c.tool, "input": object{}}
		delta, stop = object{"type": "input_json_delta", "partial_json": asJSON(c.input)}, "tool_use"
	}
	usage := object{"input_tokens": 1, "output_tokens": 1}
	return []object{
		{"type": "message_start", "message": object{"id": id, "role": "assistant", "model": "scripted", "content": []any{}, "usage": usage}},
		{"type": "content_block_start", "index": 0, "content_block": block},
		{"type": "content_block_delta", "index": 0, "delta": delta},
		{"type": "content_block_stop", "index": 0},
		{"type": "message_delta", "delta": object{"stop_reason": stop}, "usage": usage},
		{"type": "message_stop"},
	}
}

func readResponses(request *fastjson.Value) (c conversation) {
	tools := request.GetArray("tools")
	for _, item := range request.GetArray("input") {
		tools = append(tools, item.GetArray("tools")...)
		switch kind := text(item, "type"); {
		case strings.HasSuffix(kind, "_output"):
			c.results = append(c.results, text(item, "output"))
		case text(item, "role") == "user" || kind == "agent_message":
			c.prompts += text(item, "content")
		}
	}
	for _, tool := range tools {
		name := text(tool, "name")
		for _, member := range tool.GetArray("tools") {
			c.tools = append(c.tools, strings.TrimPrefix(name, "functions")+text(member, "name"))
		}
		if name == "" {
			c.tools = append(c.tools, text(tool, "type"))
		} else if !tool.Exists("tools") {
			c.tools = append(c.tools, name)
		}
	}
	return c
}

func writeResponses(id string, c *call) []object {
	item := object{"type": "message", "role": "assistant", "content": []object{{"type": "output_text", "text": "Done."}}}
	if c != nil {
		item = object{"type": "function_call", "call_id": id, "name": c.tool, "arguments": asJSON(c.input)}
		if free, ok := c.input.(string); ok {
			item = object{"type": "custom_tool_call", "call_id": id, "name": c.tool, "input": free}
		}
		if c.namespace != "" {
			item["namespace"] = c.namespace
		}
	}
	return []object{
		{"type": "response.created", "response": object{"id": id}},
		{"type": "response.output_item.done", "item": item},
		{"type": "response.completed", "response": object{"id": id}},
	}
}

func readContents(request *fastjson.Value) (c conversation) {
	for _, content := range request.GetArray("contents") {
		for _, part := range content.GetArray("parts") {
			if c.prompts += text(part, "text"); part.Exists("functionResponse") {
				c.results = append(c.results, text(part, "functionResponse", "response"))
			}
		}
	}
	for _, tool := range request.GetArray("tools", "0", "functionDeclarations") {
		c.tools = append(c.tools, text(tool, "name"))
	}
	return c
}

func writeContents(id string, c *call) []object {
	part := object{"text": "Done."}
	if c != nil {
		part = object{"functionCall": object{"id": id, "name": c.tool, "args": c.input}}
	}
	return []object{{"candidates": []object{{"content": object{"role": "model", "parts": []object{part}}, "finishReason": "STOP"}}}}
}

func readChat(request *fastjson.Value) (c conversation) {
	for _, message := range request.GetArray("messages") {
		switch text(message, "role") {
		case "user":
			c.prompts += text(message, "content")
		case "tool":
			c.results = append(c.results, text(message, "content"))
		}
	}
	for _, tool := range request.GetArray("tools") {
		c.tools = append(c.tools, text(tool, "function", "name")+text(tool, "custom", "name"))
	}
	return c
}

func writeChat(id string, c *call) []object {
	delta, finish := object{"role": "assistant", "content": "Done."}, "stop"
	if c != nil {
		function := object{"name": c.tool, "arguments": asJSON(c.input)}
		delta, finish = object{"tool_calls": []object{{"index": 0, "id": id, "type": "function", "function": function}}}, "tool_calls"
	}
	return []object{{"id": id, "choices": []object{{"index": 0, "delta": delta, "finish_reason": finish}}}}
}
