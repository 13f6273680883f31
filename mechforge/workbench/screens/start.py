"""The routes of the start screen."""

from fastapi import APIRouter

router = APIRouter()
