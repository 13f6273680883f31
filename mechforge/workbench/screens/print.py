"""The routes of the print screen."""

from fastapi import APIRouter

router = APIRouter()
