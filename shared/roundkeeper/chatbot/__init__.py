"""The site's personal bot in Telegram and VK: its records, its clients and its sending.

What it says and does is in `usecases/chatbot/`, and `workers/chatbot.py` sends that.
"""
